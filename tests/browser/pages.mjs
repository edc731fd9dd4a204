// Opens the pages that `vazhushal replay --html` writes, as a reader would.
// Run: npm ci && VAZHUSHAL=../../target/debug/vazhushal npm test
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";
import { RECORDS } from "./records.mjs";

export const SMALL_PHONE = { width: 320, height: 568 };
export const PHONE = { width: 375, height: 667 };
export const LAPTOP = { width: 1280, height: 720 };

let browser;
let directory;
let rendered = 0;

before(async () => {
  directory = mkdtempSync(join(tmpdir(), "vazhushal-"));
  browser = await launch();
});

after(async () => {
  await browser?.close();
  if (directory) rmSync(directory, { recursive: true });
});

/** What the program prints. Its input may be illegal, but not unreadable. */
export function vazhushal(command, input = "") {
  assert.ok(process.env.VAZHUSHAL, "set VAZHUSHAL to the path of the binary");
  const run = spawnSync(process.env.VAZHUSHAL, command.split(" "), { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.ifError(run.error);
  assert.ok([0, 1].includes(run.status), run.stdout + run.stderr);
  return run.stdout;
}

/** A new tab with no network. Any error in its console fails the test. */
export async function newPage(t, options = {}) {
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(20_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Opens a record's page. Any request that it makes fails the test. */
export async function open(t, record, { hash = "", flags = "", ...options } = {}) {
  const file = join(directory, `${rendered++}.html`);
  writeFileSync(file, vazhushal(`replay --html - ${flags}`.trim(), record));
  const url = pathToFileURL(file).href;
  const page = await newPage(t, options);
  const requests = [];
  page.on("request", (request) => request.url().split("#")[0] !== url && requests.push(request.url()));
  t.after(() => assert.deepEqual(requests, []));
  await page.goto(hash ? `${url}#${hash}` : url);
  return page;
}

/** A test of one of the records, such as "game#turn=2". */
export function pageTest(title, target, check, options = {}) {
  const [name, hash] = target.split("#");
  test(title, async (t) => check(await open(t, RECORDS[name], { hash, ...options })));
}

export const click = (page, name) => page.getByRole("button", { name }).click();
export const text = (page, selector) => page.locator(selector).innerText();
export const count = (page, selector) => page.locator(selector).count();
export const cards = (page, selector) => page.locator(`${selector} [data-card]`).evaluateAll((all) => all.map((card) => card.dataset.card));

export async function assertAt(page, hash) {
  assert.equal(await page.locator(".step-link").getAttribute("href"), hash);
}

/** Resolves once the page has heard of the change. */
export function setHash(page, hash) {
  assert.notEqual(new URL(page.url()).hash, hash, "there would be no change to wait for");
  const change = (to) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = to;
    });
  return page.evaluate(change, hash);
}

/** Whether an element can be seen from top to bottom without scrolling, with nothing over it. */
export function isInSight(locator) {
  return locator.evaluate((node) => {
    const { left, width, top, bottom } = node.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
  });
}
