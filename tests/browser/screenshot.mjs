// Takes a picture of a replay page, such as the one in the README.
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const [target, out, ...options] = process.argv.slice(2);
const [width, height = 720] = (options.find((option) => option !== "dark") ?? "1280").split("x").map(Number);
if (!target || !out || ![width, height].every((side) => Number.isInteger(side) && side > 0)) {
  console.error("usage: node screenshot.mjs PAGE.html[#hash] OUT.png [WIDTHxHEIGHT] [dark]");
  process.exit(2);
}

const [, file, hash = ""] = target.match(/^(.*?)(#[^#/]*)?$/s);
const browser = await launch();
try {
  const page = await browser.newPage({
    viewport: { width, height },
    colorScheme: options.includes("dark") ? "dark" : "light",
    reducedMotion: "reduce",
  });
  await page.goto(pathToFileURL(file).href + hash);
  await page.screenshot({ path: out });
} finally {
  await browser.close();
}
