import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

// The browser has no business on the network either.
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

function findOnPath() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

/** Starts the browser that CHROMIUM names, or else the one on PATH. */
export function launch() {
  const executablePath = process.env.CHROMIUM || findOnPath();
  if (!executablePath) throw new Error("no chromium on PATH: install it, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: FLAGS });
}
