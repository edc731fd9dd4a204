// Moving through a replay, and what its table shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAt, cards, click, count, open, pageTest, setHash, text, vazhushal } from "./pages.mjs";
import { MARKUP } from "./records.mjs";

pageTest("the buttons step through a game", "game", async (page) => {
  assert.deepEqual(await cards(page, ".line"), ["6H", "QH", "9D"]);
  await click(page, "Next step");
  assert.deepEqual(await cards(page, ".line"), ["6H", "QH", "3C"]);
  assert.equal(new URL(page.url()).hash, "#turn=1");
  await click(page, "Last step");
  await assertAt(page, "#end");
  await click(page, "Previous step");
  await assertAt(page, "#turn=3");
  await click(page, "First step");
  await assertAt(page, "#turn=0");
  assert.ok(await page.locator(".to-fault").isHidden());
  assert.ok(await page.locator(".match").isHidden());
});

pageTest("the keys step, and stop at either end", "game", async (page) => {
  for (const [key, hash] of [
    ["ArrowLeft", "#turn=0"],
    ["ArrowRight", "#turn=1"],
    ["End", "#end"],
    ["ArrowRight", "#end"],
    ["ArrowLeft", "#turn=3"],
    ["Home", "#turn=0"],
  ]) {
    await page.keyboard.press(key);
    await assertAt(page, hash);
  }
});

pageTest("the slider steps, and a key on it moves one step only", "game", async (page) => {
  await page.getByRole("slider").fill("2");
  assert.deepEqual(await cards(page, ".line"), ["6H", "QH", "3C", "JD"]);
  await page.getByRole("slider").press("ArrowRight");
  await assertAt(page, "#turn=3");
});

pageTest("a link opens its turn, and a bad one changes nothing", "game#turn=2", async (page) => {
  assert.deepEqual(await cards(page, ".line"), ["6H", "QH", "3C", "JD"]);
  await setHash(page, "#turn=1");
  await assertAt(page, "#turn=1");
  for (const hash of ["#turn=99", "#turn=null", "#game=7&turn=2", "#showdown=-1", "#fault", "#%"]) {
    await setHash(page, hash);
    await assertAt(page, "#turn=1");
  }
  await page.reload();
  await assertAt(page, "#turn=0");
});

pageTest("the cards that moved are marked", "game#turn=1", async (page) => {
  const moved = await page.locator(".moved").evaluateAll((all) => all.map((card) => card.dataset.card));
  assert.deepEqual(moved.sort(), ["10D", "3C", "8D", "9D"]);
});

pageTest("hidden cards lie face down", "game", async (page) => {
  assert.equal(await count(page, '[data-seat="1"] .hand .back'), 5);
  assert.deepEqual(await cards(page, '[data-seat="1"]'), []);
  assert.equal(await count(page, '[data-seat="0"] .back'), 0);
  assert.equal(await count(page, ".under .back"), 1);
});

pageTest("a melded joker says what it stands for", "game#turn=3", async (page) => {
  const joker = page.locator('.meld [data-card="JK"]');
  assert.match(await joker.getAttribute("aria-label"), /^joker, wild, stands for king of clubs/);
  assert.match(await joker.locator(".stands-for").textContent(), /^=K/);
  assert.ok(await joker.locator('.stands-for [data-shape="C"]').isVisible());
});

pageTest("the illegal turn is one click away, with its rule", "fault", async (page) => {
  assert.match(await text(page, ".verdict"), /Illegal/);
  await click(page, "Go to the illegal turn");
  await assertAt(page, "#turn=2");
  assert.match(await page.locator(".fault h3").first().innerText(), /T6.*take-before-opening/s);
  assert.ok(await page.locator(".instead").first().isVisible());
  assert.equal(await count(page, '.at-fault[data-seat="0"]'), 1);
  assert.deepEqual(await cards(page, ".line"), ["6H", "QH", "JD", "KS", "9D"]);
  assert.deepEqual(await cards(page, ".under"), ["2S"]);
});

pageTest("an impossible state shows its fault and no cards", "impossible#fault", async (page) => {
  assert.match(await text(page, ".commentary"), /too-many-copies/);
  assert.deepEqual(await cards(page, ".felt"), []);
});

pageTest("a stock-out shows the scores and the winner", "scores#end", async (page) => {
  assert.deepEqual(await page.locator(".scores .total").allInnerTexts(), ["55", "−10"]);
  assert.deepEqual(await page.locator(".scores li").allTextContents(), ["North Winner 55", "South  −10"]);
  await page.getByText("How the scores add up").click();
  const points = await page.locator(".scores tbody").first().locator("td:last-child").allInnerTexts();
  assert.deepEqual(points, ["55", "24", "24", "9", "−2"]);
});

pageTest("a match has a scoreboard and games to choose from", "match#game=3&turn=1", async (page) => {
  assert.deepEqual(await page.locator(".wins li").allTextContents(), ["North 2", "South 1"]);
  assert.equal(await count(page, "select option"), 3);
  assert.equal(await page.locator("select").inputValue(), "3");
  assert.equal(await count(page, '[data-seat="0"] .meld'), 4);
  await page.locator("select").selectOption("2");
  await assertAt(page, "#game=2&turn=0");
  await click(page, "Next step");
  assert.equal(await count(page, '[data-seat="0"] .meld'), 0);
  assert.equal(await count(page, '[data-seat="1"] .meld'), 4);
});

pageTest("markup in a name or a note stays text", "markup#turn=1", async (page) => {
  assert.equal(await text(page, '[data-seat="0"] h2 bdi'), `${MARKUP}Ann`);
  assert.ok((await text(page, ".note")).includes(`${MARKUP}disputed`));
  assert.equal(await page.locator("b", { hasText: /Ann|disputed/ }).count(), 0);
});

pageTest("a name that looks like a card or like code stays a name", "cardNames#turn=1", async (page) => {
  assert.equal(await text(page, ".told bdi"), "JD");
  assert.equal(await count(page, ".told .short"), 2);
  await click(page, "Next step");
  assert.match(await text(page, ".told"), /a `b` c draws/);
});

pageTest("a link with its sentence's full stop still opens its turn", "game#turn=2.", async (page) => {
  await assertAt(page, "#turn=2");
  assert.ok(await page.getByRole("alert").isHidden());
});

pageTest("a link to no step says why, until the next step", "game#turn=99", async (page) => {
  assert.match(await page.getByRole("alert").innerText(), /#turn=99 leads to no step: the last turn of this game is 3/);
  for (const [hash, why] of [
    ["#game=7", /only game 1 is here/],
    ["#showdown=1", /has no showdown/],
    ["#fault", /has no fault/],
    ["#trun=2", /looks like #turn=4/],
  ]) {
    await setHash(page, hash);
    assert.match(await page.getByRole("alert").innerText(), why);
  }
  await click(page, "Next step");
  assert.ok(await page.getByRole("alert").isHidden());
});

pageTest("a long game lists only the steps nearby, and any step can be reached", "endless#turn=20001", async (page) => {
  assert.ok((await count(page, "*")) < 5000);
  for (const [turn, top] of [[20000, "2C"], [256, "QH"], [255, "4H"], [513, "4H"], [401, "2C"]]) {
    await setHash(page, `#turn=${turn}`);
    assert.deepEqual(await cards(page, ".line"), [top]);
    assert.equal(await text(page, ".log [aria-current] b"), `Turn ${turn}`);
  }
  await page.getByText("Earlier steps").click();
  await assertAt(page, "#turn=399");
});

/** Steps to the end, and gives each table on the way in the words of a state. */
function tablesShown(page) {
  return page.evaluate(() => {
    const cardsIn = (node) => [...node.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
    const seat = (view) => ({
      hand: [...cardsIn(view.querySelector(".hand")), ...[...view.querySelectorAll(".hand .back")].map(() => "XX")].sort(),
      melds: [...view.querySelectorAll(".meld")].map((meld) => cardsIn(meld).sort()),
    });
    const table = () => ({
      seats: [...document.querySelectorAll(".seat")].map(seat),
      line: cardsIn(document.querySelector(".line")),
      stock: parseInt(document.querySelector(".stock .caption").textContent, 10),
    });
    const next = document.querySelector('[aria-label^="Next step"]');
    const tables = [table()];
    while (next.getAttribute("aria-disabled") === "false") {
      next.click();
      tables.push(table());
    }
    return tables;
  });
}

function tableOf({ hands, melds = {}, line = "", stock }, players) {
  const words = (cards) => (typeof cards === "number" ? Array(cards).fill("XX") : (cards.match(/\S+/g) ?? []));
  const unpinned = (meld) => words(meld).map((card) => card.split("=")[0]);
  const seat = (name) => ({ hand: words(hands[name]).sort(), melds: (melds[name] ?? []).map((meld) => unpinned(meld).sort()) });
  return { seats: players.map(seat), line: words(line), stock: stock.count ?? stock };
}

for (const flags of [
  "--rules chennai --players 6 --strength solver",
  "--rules chennai --players 3 --hide",
  "--rules erase-literal",
  "--set line_limit=3 --turns 300",
  "--match --set wins=2",
]) {
  test(`every table put together from the changes is the engine's (${flags})`, async (t) => {
    const record = vazhushal(`simulate --format json ${flags}`);
    const events = vazhushal("replay --format json", record).trim().split("\n").map((line) => JSON.parse(line));
    const expected = events.filter(({ state }) => state).map(({ state }) => tableOf(state, JSON.parse(record).players));
    assert.ok(expected.length > 10);
    assert.deepEqual(await tablesShown(await open(t, record)), expected);
  });
}
