// Rulings and the review in a replay's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAt, cards, click, count, open, setHash, text, vazhushal } from "./pages.mjs";

const RULED = `
players: [A, B, C]
dealer: A
deal: {upcard: 9D}
turns:
  - w1, 4c, stands
  - B resigns
  - 5h
  - now: {next: C, line: 2S 3S}
  - 6h`;

test("a ruling is a step of its own, and the turns after it keep their numbers", async (t) => {
  const page = await open(t, RULED, { hash: "turn=1" });
  assert.equal(await text(page, ".seat.active .tag"), "Foul stands");
  await click(page, "Next step");
  await assertAt(page, "#ruling=1");
  assert.equal(await text(page, ".seat.left .tag"), "Resigned");
  await setHash(page, "#ruling=2");
  assert.deepEqual(await cards(page, ".line"), ["2S", "3S"]);
  await setHash(page, "#turn=3");
  assert.deepEqual(await cards(page, ".line"), ["2S", "3S", "6H"]);
  assert.equal(await count(page, ".seat.left"), 1);
  await setHash(page, "#turn=4");
  assert.match(await text(page, ".bad-link"), /the last turn of this game is 3/);
});

test("the chart has the review's chances, and a tap on it goes to that turn", async (t) => {
  const [record, flags] = [vazhushal("example"), "--grade --samples 20"];
  const { chances } = JSON.parse(vazhushal(`review --format json ${flags}`, record)).grades;
  const page = await open(t, record, { flags, hash: "turn=2" });
  const shown = await page.locator(".chances li b").allInnerTexts();
  assert.deepEqual(shown, chances.find(({ turn }) => turn === 2).chances.map((chance) => `${Math.round(chance * 100)}%`));
  await page.locator(".chances svg").click({ position: { x: 1, y: 10 } });
  await assertAt(page, "#turn=0");
  assert.equal(await count(await open(t, record), ".chances"), 0);
});
