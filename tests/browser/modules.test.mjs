// The modules as another page imports them: a table that can be tapped, and a replay that keeps to its element.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { SMALL_PHONE, click, count, newPage, text, vazhushal } from "./pages.mjs";
import { RECORDS } from "./records.mjs";

const SOURCE = new URL("../../src/report/html/", import.meta.url);
const HOST = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="table.css">
<link rel="stylesheet" href="replay.css"><div id="root"></div>`;

const faces = (cards) => cards.split(" ").map((card) => ({ card }));
const TABLE = {
  next: 0,
  seats: [
    { hand: faces("2S 3H 3H KD"), hidden: 0, melds: [{ cards: faces("7C 8C 9C"), opener: true }] },
    { hand: [], hidden: 5, melds: [] },
  ],
  line: faces("6H QH 9D"),
  stock: 12,
  under: null,
};

/** A page whose every request is answered from the source, so no server is needed. */
async function host(t) {
  const page = await newPage(t, { viewport: SMALL_PHONE });
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(name ? { path: fileURLToPath(new URL(name, SOURCE)) } : { contentType: "text/html", body: HOST });
  });
  await page.goto("http://localhost/");
  return page;
}

/** Draws the table so that a tap selects, and is remembered. */
async function tappableTable(t, places) {
  const page = await host(t);
  const draw = async ({ table, places }) => {
    const { drawTable } = await import("./table.js");
    const taps = (window.taps = []);
    const redraw = () =>
      drawTable(document.getElementById("root"), table, {
        names: ["North", "<i>South"],
        tappable: ({ place }) => places.includes(place),
        selected: (spot) => JSON.stringify(spot) === JSON.stringify(taps.at(-1)),
        onTap: (spot) => taps.push(spot) && redraw(),
      });
    redraw();
  };
  await page.evaluate(draw, { table: TABLE, places });
  return page;
}

test("a tap says what was tapped", async (t) => {
  const page = await tappableTable(t, ["hand", "line", "meld", "stock", "hidden"]);
  await page.getByRole("button", { name: "3 of hearts" }).last().click();
  for (const name of ["queen of hearts, 2 deep", "Meld 1, opener: 7 of clubs", "Stock, 12 cards", "5 cards face down"]) {
    await click(page, name);
  }
  assert.deepEqual(await page.evaluate(() => window.taps), [
    { place: "hand", seat: 0, index: 2, card: "3H" },
    { place: "line", index: 1, depth: 2, card: "QH" },
    { place: "meld", seat: 0, index: 0 },
    { place: "stock" },
    { place: "hidden", seat: 1 },
  ]);
  assert.equal(await count(page, "button button, button.under, i"), 0);
});

test("the keyboard selects a card and keeps its place when the table is redrawn", async (t) => {
  const page = await tappableTable(t, ["hand"]);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.getByRole("button", { pressed: true }).getAttribute("data-spot"), "hand:0:1");
  assert.equal(await count(page, ".selected:focus"), 1);
});

test("cards that are buttons are wide enough for a thumb and do not overlap", async (t) => {
  const page = await tappableTable(t, ["hand"]);
  const boxes = await Promise.all((await page.getByRole("button").all()).map((card) => card.boundingBox()));
  assert.equal(boxes.length, 4);
  assert.ok(boxes.every(({ x, width }, at) => width >= 39 && (at === 0 || x >= boxes[at - 1].x + boxes[at - 1].width)));
});

test("each suit has a shape of its own", async (t) => {
  const outlines = await (await host(t)).evaluate(async () => {
    const { cardFace } = await import("./table.js");
    return ["2S", "2H", "2D", "2C", "JK"].map((card) => cardFace(card).querySelector("path").getAttribute("d"));
  });
  assert.equal(new Set(outlines.filter(Boolean)).size, 5);
});

async function mounted(t, options) {
  const page = await host(t);
  const data = JSON.parse(vazhushal("replay --html -", RECORDS.game).match(/id="replay">(.*?)<\/script>/s)[1]);
  const mount = async ({ data, options }) => {
    const { mountReplay } = await import("./replay.js");
    window.unmount = mountReplay(document.getElementById("root"), data, options);
  };
  await page.evaluate(mount, { data, options });
  return page;
}

test("a replay can leave the address and the page's keys alone", async (t) => {
  const page = await mounted(t, { hash: false, keys: false, start: "#turn=1" });
  await page.keyboard.press("ArrowRight");
  assert.equal(await text(page, ".step-link"), "Turn 1");
  await click(page, "Next step");
  await page.keyboard.press("ArrowRight");
  assert.equal(await text(page, ".step-link"), "Turn 3");
  await page.locator(".log").getByText("Start").click();
  assert.equal(await text(page, ".step-link"), "Start");
  assert.equal(new URL(page.url()).hash, "");
});

test("a replay that is taken away hears no more keys", async (t) => {
  const page = await mounted(t, {});
  await page.keyboard.press("ArrowRight");
  await page.evaluate(() => window.unmount());
  await page.keyboard.press("ArrowRight");
  assert.equal(new URL(page.url()).hash, "#turn=1");
  assert.equal(await count(page, "#root *"), 0);
});
