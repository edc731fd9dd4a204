// Runs every case against web/dist, in the browser that BROWSER_NAME names, at a phone's size and a laptop's.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { BROWSERS } from "./browsers.mjs";
import access from "./cases/access.mjs";
import dispute from "./cases/dispute.mjs";
import keeping from "./cases/keeping.mjs";
import open from "./cases/open.mjs";
import rules from "./cases/rules.mjs";
import score from "./cases/score.mjs";
import { serveSite } from "./server.mjs";
import { eventually, User } from "./user.mjs";

const name = process.env.BROWSER_NAME ?? "chromium";
// WebKit's window goes no narrower than a large phone.
const SIZES = { phone: name === "webkit" ? [480, 800] : [320, 568], laptop: [1280, 720] };
const CASES = { ...dispute, ...score, ...keeping, ...open, ...rules, ...access };

it("the whole site is under 700 KB gzipped", () => {
  const dist = new URL("../dist/", import.meta.url);
  const size = readdirSync(dist).reduce((sum, file) => sum + gzipSync(readFileSync(new URL(file, dist))).length, 0);
  assert.ok(size < 700_000, `it is ${size} bytes`);
});

for (const [size, [width, height]] of Object.entries(SIZES)) {
  describe(`${name} at a ${size}'s size`, () => {
    const folder = mkdtempSync(join(tmpdir(), "vazhushal-"));
    let browser;
    before(async () => {
      browser = await BROWSERS[name]({ downloads: folder });
      await browser.driver.get("data:text/html,");
      await eventually(async () => {
        await browser.resize(width, height);
        assert.deepEqual(await browser.driver.executeScript("return [innerWidth, innerHeight]"), [width, height]);
      });
    });
    after(async () => {
      await browser?.stop();
      rmSync(folder, { recursive: true });
    });

    for (const [title, run] of Object.entries(CASES)) {
      it(title, { timeout: 180_000 }, async (test) => {
        const server = await serveSite();
        test.after(server.stop);
        await run(new User(browser.driver, server.address), { server, folder, browser: name });
      });
    }
  });
}
