// What a replay says of doubts, faults, void deals and matches.
import assert from "node:assert/strict";
import { assertAt, cards, click, count, pageTest, text } from "./pages.mjs";

const labels = (page, selector) => page.locator(`${selector} .short`).evaluateAll((all) => all.map((card) => card.ariaLabel));
const options = (page) => page.locator("select option").allTextContents();

pageTest("a certain verdict is plain", "scores", async (page) => {
  assert.equal(await text(page, ".verdict.good"), "✓ Legal");
  assert.equal(await count(page, ".warnings"), 0);
});

pageTest("a verdict on trust says so, and each warning leads to its step", "game", async (page) => {
  assert.equal(await text(page, ".verdict.doubt"), "Legal (not certain)");
  await page.getByText("1 warning").click();
  await page.locator(".warnings a").click();
  await assertAt(page, "#turn=2");
  assert.match(await text(page, ".warning"), /South's J was a hidden card/);
});

pageTest("a winner who is only claimed is not shown as proven", "claimed#end", async (page) => {
  assert.deepEqual(await page.locator(".seat .tag").allInnerTexts(), ["Claimed winner"]);
  assert.match(await text(page, ".warning"), /some deal gives any result claimed/);
  assert.match(await text(page, ".summary"), /South wins the match, as claimed/);
  assert.deepEqual(await page.locator(".match .wins li").allTextContents(), ["North 0", "South 1 (1 as claimed)"]);
});

pageTest("a warning is shown beside a certain result too, without its command", "noShowdown#end", async (page) => {
  assert.match(await text(page, ".warning"), /could change the winner/);
  assert.doesNotMatch(await text(page, "body"), /vazhushal moves/);
});

for (const name of ["badMeld", "badAddition", "badDiscard", "noDiscard", "noDraw"]) {
  pageTest(`an illegal turn is shown a legal play, and no flag (${name})`, `${name}#fault`, async (page) => {
    assert.match(await text(page, ".instead"), /North could draw .* discard /);
    assert.doesNotMatch(await text(page, "body"), /`|--/);
  });
}

pageTest("a key of the format is set as code", "noDraw#fault", async (page) => {
  assert.ok((await page.locator(".reasons code").allInnerTexts()).includes("draw: stock"));
});

pageTest("a void deal says who held which doubles, and marks them", "voidDeal#end", async (page) => {
  assert.match(await text(page, ".told"), /East was dealt .* twice/);
  assert.deepEqual(await labels(page, ".told"), ["2 of spades", "7 of hearts"]);
  const marked = await page.locator('[data-seat="1"] .double').evaluateAll((all) => all.map((card) => card.dataset.card));
  assert.deepEqual(marked, ["2S", "2S", "7H", "7H"]);
});

pageTest("a void deal that nobody saw is only claimed", "claimedVoid#end", async (page) => {
  assert.match(await text(page, ".told"), /void.*as claimed/);
});

pageTest("a wrong dealer is told as that, and the chooser names the game once", "wrongDealer#fault", async (page) => {
  assert.match(await text(page, ".fault"), /It is South's deal, not North's/);
  assert.match(await text(page, ".felt"), /this game may not begin/);
  assert.deepEqual(await cards(page, ".felt"), []);
  assert.match((await options(page))[1], /^Game 2 · Illegal: it is South's deal/);
});

pageTest("a false claim about a match leaves its last game's result alone", "falseClaim#fault", async (page) => {
  assert.match(await text(page, ".fault"), /result-mismatch/);
  assert.equal((await options(page))[1], "Game 2 · South went out and wins.");
});

pageTest("a match's game leads on to the next, and back", "wonMatch#game=1&end", async (page) => {
  assert.equal(await count(page, ".standing"), 0);
  await page.getByRole("button").filter({ hasText: "Game 2" }).click();
  await assertAt(page, "#game=2&turn=0");
  assert.equal(await text(page, ".step-link"), "Game 2 · Start");
  assert.equal(await page.locator("select").inputValue(), "2");
  await click(page, "Previous step");
  await assertAt(page, "#game=1&end");
});

pageTest("a match's last step gives its result", "wonMatch#game=3&end", async (page) => {
  assert.equal(await text(page, ".standing p"), "North wins the match.");
  assert.deepEqual(await page.locator(".standing li").allTextContents(), ["North 2", "South 1"]);
});

pageTest(
  "one game of a match says which it is, and takes the match's links",
  "match#game=2&turn=1",
  async (page) => {
    assert.match(await text(page, "h1"), /, game 2$/);
    assert.match(await page.title(), /, game 2$/);
    await assertAt(page, "#turn=1");
  },
  { flags: "--game 2" },
);
