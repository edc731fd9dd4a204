// Generates target/requests.d.ts and target/answers.d.ts from the schemas of the site's commands.
// VAZHUSHAL names the command line.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const program = process.env.VAZHUSHAL ?? "../target/debug/vazhushal";
const schemas = JSON.parse(execFileSync(program, ["schema", "site"], { encoding: "utf8", maxBuffer: 1 << 26 }));

mkdirSync("target", { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  const types = await compile(schema, name, { additionalProperties: false, format: false });
  writeFileSync(`target/${name}.d.ts`, types);
}
