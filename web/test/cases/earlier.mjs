// What earlier releases stored, and the links that they made. Each file in earlier/ was read out of a browser in
// which that release had been used.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { commandLine, download } from "../steps.mjs";
import { eventually } from "../user.mjs";

const FOLDER = new URL("../earlier/", import.meta.url);
const RELEASES = readdirSync(FOLDER).map((name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8")));

/** Runs in a page of the site's origin that is not the site. */
function store(release) {
  for (const span of ["localStorage", "sessionStorage"]) Object.assign(window[span], release[span]);
  return new Promise((resolve) => {
    const opening = indexedDB.open("vazhushal", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "id" });
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("games", "readwrite");
      for (const game of release.games) transaction.objectStore("games").put(game);
      transaction.oncomplete = () => resolve(opening.result.close());
    };
  });
}

export default {
  async "games and settings that an earlier release stored open whole"(user, rig) {
    rig.server.replaced.set("blank.html", "<!doctype html>");
    for (const release of RELEASES) {
      await user.driver.get(`${user.address}blank.html`);
      await user.run(store, release);
      await user.driver.get(`${user.address}#open`);
      await user.sees(/Pasted text.*The text is changed here.*✓ Legal/);
      await user.tap("Dispute");
      await user.sees("7H", ".meld, .place");
      await user.tap("Rules");
      await user.sees("Chennai rules, 1 change");

      for (const { id, record } of release.games) {
        await user.run(`location.hash = "#score/${id}"`);
        const { turns } = commandLine("check", record);
        const last = commandLine("replay", record).findLast(({ event }) => event === "turn");
        await user.sees(`discards ${last.move.discard}`, ".steps");
        assert.ok(turns > 0);
        if (!record.startsWith("```")) assert.equal(await download(user, rig), record);
      }
      await user.tap("Score", "Save or restore");
      const all = commandLine("check", await download(user, rig, "Save all as one file"));
      assert.deepEqual(
        all.map(({ players }) => players.join(", ")).sort(),
        release.games.map(({ title }) => title).sort(),
      );

      await user.tap("‹ Games");
      await user.tapAt(".saved-game:first-child a");
      await user.type("The turn in shorthand", "2h");
      await user.tapIn(".tray", "Play");
      await user.sees("discards 2H", ".told-back");
    }
  },

  async "links that an earlier release made show the same cards and ruling"(user) {
    await user.visit();
    for (const { hash, cards, finding } of RELEASES.flatMap(({ links }) => links)) {
      await user.run(`location.hash = "${hash}"`);
      const shown = () =>
        [...document.querySelectorAll(".felt [data-card]")].map((card) => card.dataset.card).join(" ");
      await eventually(async () => assert.equal(await user.run(shown), cards));
      await user.sees(finding, ".finding");
    }
  },
};
