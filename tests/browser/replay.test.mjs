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

const MARKUP = "</script><b>";
const SIX = ["Wolfeschlegelsteinhausenbergerdorff".repeat(2), "عبد الرحمن", "שרה", "Meena", "Олег", "Ravi"];
const LONG_LINE = ["S", "H", "D", "C", "S", "H"].flatMap((suit) => "2 3 4 5 6 7 8 9 10 J".split(" ").map((rank) => rank + suit));

// The dealer lays the whole hand down at once, which ends a game in one turn.
const sweep = (dealer) => `
  - dealer: ${dealer}
    deal:
      hands: {${dealer}: 2H 3H 4H 5H 2S 3S 4S 2D 3D 4D 2C 3C 4C}
      upcard: KD
    turns:
      - {meld: [2H 3H 4H 5H, 2S 3S 4S, 2D 3D 4D, 2C 3C 4C]}`;

const RECORDS = {
  game: `
players: [North, South]
state:
  next: North
  hands: {North: 8D 10D KS KD JK 3C 5S 7H, South: 5}
  line: 6H QH 9D
turns:
  - {player: North, take: 1, meld: [8D 9D 10D], discard: 3C}
  - {player: South, draw: stock, discard: JD}
  - {player: North, draw: 2C, meld: [KS KD JK=KC], discard: 5S}`,

  fault: `
rules: chennai
players: [North, South]
state:
  next: South
  under: 2S
  hands: {North: 8D 10D 6S 6C 3C, South: 9D 4C 7S}
  line: 6H QH JD KS
turns:
  - {player: South, draw: AH, discard: 9D}
  - {player: North, take: 5, meld: [8D 9D 10D JD, 6H 6S 6C], discard: KS}`,

  impossible: `
players: [North, South]
state: {next: North, hands: {North: 8D 8D 8D}, line: 6H}`,

  scores: `
rules: chennai
players: [North, South]
state:
  next: North
  under: KS
  stock: 0
  hands: {North: 2C, South: QC}
  melds: {North: [7D 8D JK, AH 2H 3H 4H 5H, 2S 3S 4S]}`,

  match: `
players: [North, South]
games:${sweep("North")}${sweep("South")}${sweep("North")}`,

  markup: `
players: ["${MARKUP}Ann", South]
state:
  next: "${MARKUP}Ann"
  hands: {"${MARKUP}Ann": 8D 3C}
  line: 6H
turns:
  - {draw: 2C, discard: 3C, note: "${MARKUP}disputed"}`,

  six: `
players: [${SIX.join(", ")}]
state:
  next: ${SIX[0]}
  hands: {${SIX[0]}: QS KS AS QH KH AH QD KD AD QC KC AC JK, Meena: 13}
  line: ${LONG_LINE.join(" ")}
turns:
  - {draw: 2C, meld: [QS KS AS], discard: 2C}`,
};
const ILLEGAL = ["fault", "impossible"];

let browser;
let directory;

before(async () => {
  assert.ok(process.env.VAZHUSHAL, "set VAZHUSHAL to the path of the binary");
  directory = mkdtempSync(join(tmpdir(), "vazhushal-"));
  browser = await launch();
});

after(async () => {
  await browser?.close();
  if (directory) rmSync(directory, { recursive: true });
});

/** Replays a record, and returns the address of its page. */
function render(name) {
  const record = join(directory, `${name}.yaml`);
  const out = join(directory, `${name}.html`);
  writeFileSync(record, `${RECORDS[name]}\n`);
  const run = spawnSync(process.env.VAZHUSHAL, ["replay", record, "--html", out], { encoding: "utf8" });
  assert.ifError(run.error);
  assert.equal(run.status, ILLEGAL.includes(name) ? 1 : 0, run.stdout + run.stderr);
  return pathToFileURL(out).href;
}

/** A test of one page, such as "game#turn=2". Any console error or request fails it too. */
function pageTest(title, target, check, options = {}) {
  test(title, async (t) => {
    const [name, hash] = target.split("#");
    const url = render(name);
    const page = await browser.newPage({ offline: true, ...options });
    t.after(() => page.close());
    page.setDefaultTimeout(10_000);
    const problems = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().split("#")[0] !== url && problems.push(request.url()));
    await page.goto(hash ? `${url}#${hash}` : url);
    await check(page);
    assert.deepEqual(problems, []);
  });
}

const click = (page, name) => page.getByRole("button", { name }).click();
const text = (page, selector) => page.locator(selector).innerText();
const count = (page, selector) => page.locator(selector).count();
const cards = (page, selector) => page.locator(`${selector} [data-card]`).evaluateAll((all) => all.map((card) => card.dataset.card));

async function assertAt(page, hash) {
  assert.equal(await page.locator(".step-link").getAttribute("href"), hash);
}

/** Resolves once the page has heard of the change. */
function setHash(page, hash) {
  const change = (to) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = to;
    });
  return page.evaluate(change, hash);
}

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

for (const colorScheme of ["light", "dark"]) {
  const check = async (page) => {
    assert.equal(await count(page, ".seat"), 6);
    assert.deepEqual(await cards(page, ".line"), LONG_LINE);
    for (const hash of ["#turn=0", "#turn=1", "#end"]) {
      await assertAt(page, hash);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
      await page.keyboard.press("ArrowRight");
    }
  };
  pageTest(`six players and a long line fit a phone (${colorScheme})`, "six", check, {
    viewport: { width: 375, height: 667 },
    colorScheme,
  });
}
