// Takes a picture of a replay page, such as the one in the README.
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const [target, out, ...options] = process.argv.slice(2);
const width = Number(options.find((option) => option !== "dark") ?? 1280);
if (!target || !out || !Number.isInteger(width) || width <= 0) {
  console.error("usage: node screenshot.mjs PAGE.html[#hash] OUT.png [WIDTH] [dark]");
  process.exit(2);
}

const [, file, hash = ""] = target.match(/^(.*?)(#[^#/]*)?$/s);
const browser = await launch();
try {
  const page = await browser.newPage({
    viewport: { width, height: 600 },
    colorScheme: options.includes("dark") ? "dark" : "light",
    reducedMotion: "reduce",
  });
  await page.goto(pathToFileURL(file).href + hash);
  // The controls stick to the window's foot, so the window must be as tall as the page.
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  await page.setViewportSize({ width, height });
  await page.screenshot({ path: out });
} finally {
  await browser.close();
}
