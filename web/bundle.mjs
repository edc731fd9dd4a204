// The last step of web/build: puts dist together, and says how large it is.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const options = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox121", "safari16.4"],
  outdir: "dist",
  entryNames: "[name]",
};

const contents = () => readdirSync("dist").map((name) => ({ name, bytes: readFileSync(`dist/${name}`) }));

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
cpSync("target/bound/referee.wasm.xz", "dist/referee.wasm.xz");
await build({ ...options, entryPoints: ["src/site.tsx", "src/referee/worker.ts", "src/style/site.css"] });

const hash = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);
const hashed = ({ name, bytes }) => [name === "index.html" ? "./" : name, `sha256-${hash(bytes, "base64")}`];
const files = JSON.stringify(Object.fromEntries(contents().map(hashed)));
await build({
  ...options,
  entryPoints: ["src/service-worker.ts"],
  define: { FILES: files, VERSION: JSON.stringify(hash(files, "hex").slice(0, 16)) },
});

const size = contents().reduce((sum, { bytes }) => sum + gzipSync(bytes).length, 0);
console.log(`web/dist: ${Math.ceil(size / 1000)} KB gzipped`);
