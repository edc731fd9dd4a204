// Runs every case against web/dist, in the browser that BROWSER_NAME names, at a phone's size. Those that
// go through every screen are run at a laptop's too.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { BROWSERS } from "./browsers.mjs";
import access from "./cases/access.mjs";
import agreement from "./cases/agreement.mjs";
import dispute from "./cases/dispute.mjs";
import earlier from "./cases/earlier.mjs";
import navigation from "./cases/navigation.mjs";
import open from "./cases/open.mjs";
import play from "./cases/play.mjs";
import rules from "./cases/rules.mjs";
import score from "./cases/score.mjs";
import storage from "./cases/storage.mjs";
import table from "./cases/table.mjs";
import { serveSite } from "./server.mjs";
import { eventually, User } from "./user.mjs";

const name = process.env.BROWSER_NAME ?? "chromium";
// WebKit's window goes no narrower than a large phone.
const SIZES = { phone: name === "webkit" ? [480, 800] : [320, 568], laptop: [1280, 720] };
const EVERY = [dispute, agreement, score, table, navigation, storage, earlier, open, play, rules, access];
const CASES = { phone: Object.assign({}, ...EVERY), laptop: access };

it("the whole site is under 850 KB gzipped", () => {
  const dist = new URL("../dist/", import.meta.url);
  const size = readdirSync(dist).reduce((sum, file) => sum + gzipSync(readFileSync(new URL(file, dist))).length, 0);
  assert.ok(size < 850_000, `it is ${size} bytes`);
});

for (const [size, [width, height]] of Object.entries(SIZES)) {
  describe(`${name} at a ${size}'s size`, () => {
    const folder = mkdtempSync(join(tmpdir(), "vazhushal-"));
    const downloads = join(folder, "downloads");
    let browser;
    before(async () => {
      mkdirSync(downloads);
      browser = await BROWSERS[name]({ downloads });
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

    for (const [title, run] of Object.entries(CASES[size])) {
      it(title, { timeout: 180_000 }, async (test) => {
        const server = await serveSite();
        test.after(server.stop);
        await run(new User(browser.driver, server.address), { server, folder, downloads, browser: name });
      });
    }
  });
}
