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
  // The bindings would look for the module beside themselves, if the worker did not say where it is.
  logOverride: { "empty-import-meta": "silent" },
};

const contents = () => readdirSync("dist").map((name) => ({ name, bytes: readFileSync(`dist/${name}`) }));

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
cpSync("target/bound/referee_bg.wasm", "dist/referee.wasm");
await build({ ...options, entryPoints: ["src/site.tsx", "src/referee/worker.ts", "src/style/site.css"] });

const version = contents().reduce((hash, { bytes }) => hash.update(bytes), createHash("sha256"));
const files = contents().map(({ name }) => (name === "index.html" ? "./" : name));
await build({
  ...options,
  entryPoints: ["src/service-worker.ts"],
  define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(version.digest("hex").slice(0, 16)) },
});

const size = contents().reduce((sum, { bytes }) => sum + gzipSync(bytes).length, 0);
console.log(`web/dist: ${Math.ceil(size / 1000)} KB gzipped`);
