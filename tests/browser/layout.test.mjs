// What a replay keeps in sight, on small screens and large.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, SMALL_PHONE, cards, click, count, isInSight, open, pageTest, setHash, vazhushal } from "./pages.mjs";
import { LONG_LINE } from "./records.mjs";

const sixPlayers = (flags = "") => JSON.parse(vazhushal(`simulate --format json --rules chennai --players 6 ${flags}`.trim()));

/** The first game of six that ends in a stock-out. */
function stockOut() {
  const games = vazhushal("simulate --format json --rules chennai --players 6 --games 40").trim().split("\n");
  return games.find((game) => JSON.parse(game).showdown);
}

for (const viewport of [SMALL_PHONE, PHONE, LAPTOP]) {
  const size = `${viewport.width} px`;

  test(`each of six players is in sight on their turn, and then the scores (${size})`, async (t) => {
    const record = stockOut();
    const { turns, players } = JSON.parse(record);
    const page = await open(t, record, { viewport });
    for (const [index, { player }] of turns.entries()) {
      await page.keyboard.press("ArrowRight");
      assert.ok(await isInSight(page.locator(`[data-seat="${players.indexOf(player)}"]`)), `turn ${index + 1}`);
      if (viewport !== SMALL_PHONE) assert.ok(await isInSight(page.locator(".middle")), `the line at turn ${index + 1}`);
    }
    await click(page, "Last step");
    assert.ok(await isInSight(page.getByRole("list", { name: "Scores" })));
  });

  test(`a fault is in sight when it is stepped to, with a legal play (${size})`, async (t) => {
    const record = sixPlayers("--turns 5");
    delete record.result;
    delete record.turns[4].discard;
    const page = await open(t, JSON.stringify(record), { viewport, hash: "turn=4" });
    await click(page, "Next step");
    for (const part of [".fault", ".instead", ".at-fault h2"]) assert.ok(await isInSight(page.locator(part)), part);
  });

  test(`a note moves nothing (${size})`, async (t) => {
    const places = async (noted) => {
      const record = sixPlayers();
      for (const index of noted) record.turns[index].note = "A long dispute. ".repeat(40);
      const page = await open(t, JSON.stringify(record), { viewport });
      const found = [];
      for (let turn = 1; turn <= 6; turn++) {
        await setHash(page, `#turn=${turn}`);
        assert.equal(await count(page, ".note"), noted.includes(turn - 1) ? 1 : 0);
        found.push([(await page.locator(".felt").boundingBox()).y, (await page.locator(".controls").boundingBox()).y]);
      }
      return found;
    };
    assert.deepEqual(await places([0, 3, 4]), await places([9]));
  });
}

for (const colorScheme of ["light", "dark"]) {
  const check = async (page) => {
    assert.equal(await count(page, ".seat"), 6);
    assert.deepEqual(await cards(page, ".line"), LONG_LINE);
    for (let step = 0; step < 3; step++) {
      const tooWide = (all) => all.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.className);
      assert.deepEqual(await page.locator("html, .stage, .felt, .seat, .dock, .commentary").evaluateAll(tooWide), []);
      await page.keyboard.press("ArrowRight");
    }
  };
  pageTest(`six long names and a long line fit a small phone (${colorScheme})`, "six", check, { viewport: SMALL_PHONE, colorScheme });
}

test("a hand of 13 lies in one row on a small phone", async (t) => {
  const page = await open(t, JSON.stringify(sixPlayers()), { viewport: SMALL_PHONE });
  const tops = await page.locator('[data-seat="0"] .card').evaluateAll((all) => all.map((card) => card.offsetTop));
  assert.deepEqual(tops, Array(13).fill(tops[0]));
});
