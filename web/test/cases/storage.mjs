// No turn is ever lost silently, whatever the browser does with its storage, and the site works offline.

import assert from "node:assert/strict";
import { beginGame, chooseFile, commandLine, download, fixture, keepRecord } from "../steps.mjs";
import { eventually } from "../user.mjs";

/** Runs in the page: does what a tab would have done that this one never heard from. */
function playUnheard(turn) {
  return new Promise((resolve) => {
    indexedDB.open("vazhushal").onsuccess = ({ target: { result: database } }) => {
      const transaction = database.transaction("games", "readwrite");
      const games = transaction.objectStore("games");
      games.getAll().onsuccess = ({ target: { result } }) =>
        games.put({ ...result[0], record: result[0].record + turn });
      transaction.oncomplete = () => resolve();
    };
  });
}

/** Runs in the page: stands in for the share sheet, which takes what it is offered, or is dismissed. */
function offerSharing() {
  navigator.canShare = () => true;
  navigator.share = async (offer) => {
    if (window.isDismissed) throw new DOMException("dismissed", "AbortError");
    window.offered = offer.url ?? (await offer.files[0].text());
  };
}

const evict = () =>
  new Promise((resolve) => {
    indexedDB.deleteDatabase("vazhushal").onsuccess = () => resolve();
  });

export default {
  async "a reload keeps every turn, and a new game keeps the earlier ones"(user) {
    await beginGame(user);
    await user.keys("7S KH");
    await user.sees("Turn 3", ".prompt");
    await user.reload();
    await user.sees(/9D .*7S .*KH/, ".line");
    // This leaves the page frozen for the Back button, where it must not hold the storage.
    await user.driver.get("about:blank");
    await beginGame(user, { players: ["Uma", "Vel"] });
    await user.tap("Score");
    await user.sees(/Uma, Vel.*Meena, Ravi The game is unfinished, and Meena is next/);
    await user.tap("Delete the game of Uma, Vel", "Delete it");
    await user.sees(/^Meena, Ravi/, ".saved-game");
  },

  async "a second tab follows the first"(user) {
    const { driver } = user;
    await beginGame(user);
    const [first, address] = [await driver.getWindowHandle(), await driver.getCurrentUrl()];
    await driver.switchTo().newWindow("tab");
    try {
      await driver.get(address);
      await user.keys("7S");
      await user.sees("Turn 2", ".prompt");
    } finally {
      await driver.close();
      await driver.switchTo().window(first);
    }
    await user.sees("changed in another tab", ".told-back");
    await user.keys("KH");
    await user.sees(/9D .*7S .*KH/, ".line");
  },

  async "two tabs that play at once both keep their turns"(user) {
    await beginGame(user);
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
    await user.run(playUnheard, "  - 2c\n");
    await user.keys("KH");
    await user.sees("Both versions are kept", "dialog");
    await user.sees(/7S .*KH/, ".line");
    await user.tap("Close", "Score");
    await user.sees(/^Meena, Ravi \(copy\).*Meena, Ravi/, ".saved-game");
    await (await user.driver.findElement({ css: ".saved-game:last-child a" })).click();
    await user.sees(/7S .*2C/, ".line");
  },

  async "a failed save is told, and the game can be downloaded or saved later"(user, rig) {
    await beginGame(user);
    await user.run(() => {
      const { put } = IDBObjectStore.prototype;
      window.isFull = true;
      IDBObjectStore.prototype.put = function (...values) {
        if (window.isFull) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, values);
      };
    });
    await user.keys("7S");
    await user.sees("Not saved on this device: its storage is full", "[role=alert]");
    await user.keys("KH");
    await user.sees("Turn 3", ".prompt");
    assert.equal(commandLine("check", await download(user, rig)).turns, 2);
    assert.ok(await user.run(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));

    await user.run("window.isFull = false");
    await user.tap("Try again");
    await user.sees(/^$/, ".unsaved");
    await user.reload();
    await user.sees("Turn 3", ".prompt");
  },

  async "after one visit it all works with no network"(user, { server }) {
    await user.visit();
    await user.sees("Works offline", ".offline");
    server.stop();
    await user.reload();
    await user.tap("Example");
    await user.sees("North may draw, or take 1 or 3");
    await beginGame(user);
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
  },

  async "a correction is not made if another tab has changed the game under it"(user) {
    await beginGame(user);
    await user.keys("7S KH");
    await user.tapIn(".steps", "2Ravi");
    await user.tap("Correct this turn");
    await user.sees("Correcting turn 2");
    await user.run(playUnheard, "  - 2c\n");
    await user.run(() => new BroadcastChannel("vazhushal").postMessage(null));
    await user.sees("The correction was not made");
    await user.tap("Back to the game");
    await user.sees("Line 9D 7S KH 2C", ".line-top");
  },

  async "storage that hangs is told of, holds up one turn only, and catches up"(user) {
    await beginGame(user);
    // A transaction that stays busy makes every later one wait.
    await user.run(() => {
      window.isHung = true;
      return new Promise((resolve) => {
        indexedDB.open("vazhushal").onsuccess = ({ target: { result } }) => {
          const games = result.transaction("games", "readwrite").objectStore("games");
          const spin = () => window.isHung && games.count().addEventListener("success", spin);
          resolve(void spin());
        };
      });
    });
    await user.keys("7S");
    await user.sees("Not saved on this device: the browser’s storage does not answer", "[role=alert]");
    await user.keys("KH 3C");
    await user.sees("Turn 4", ".prompt");
    await user.run("window.isHung = false");
    await user.sees(/^$/, ".unsaved");
    await user.reload();
    await user.sees("Turn 4", ".prompt");
    await user.tap("Score");
    await user.sees(/^(?!.*copy)Meena, Ravi/, ".saved-game");
  },

  async "games that are not safe are said to be so, and come back from one file after the browser clears them"(
    user,
    rig,
  ) {
    await keepRecord(user, fixture("games/match.yaml"));
    await beginGame(user);
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
    await user.run(() => {
      const refuse = async () => false;
      Object.defineProperty(navigator, "storage", { value: { persist: refuse, persisted: refuse } });
    });
    await user.tap("Score");
    await user.sees("This browser may clear your games away");
    const before = await user.read(".saved-game");
    await user.tap("Save them as a file");
    await user.sees(/These games are not safe here.*Not in a saved file yet: 2 games/);
    const file = await download(user, rig, "Save all as one file");
    await user.sees("All are in the file that you saved");
    assert.deepEqual(
      commandLine("check", file).map(({ verdict }) => verdict),
      ["legal", "legal"],
    );

    await user.run(evict);
    await user.reload();
    await user.tap("Score");
    await user.sees("The browser has cleared away 2 games");
    await user.tap("restore them from it");
    await chooseFile(user, rig, "games.yaml", file);
    await user.sees("Restored 2 games");
    await user.tap("‹ Games");
    await user.sees(before, ".saved-game");
    await user.tap("Save or restore");
    await chooseFile(user, rig, "more.yaml", `${fixture("games/erase.yaml")}---\nplayers: 7\n${file}`);
    await user.sees(/Restored 1 game\. Already here, and left alone: 2\..*record 2 of the file/);
  },

  async "the season's table is that of the command line, with its CSV"(user, rig) {
    await keepRecord(user, fixture("games/match.yaml"));
    await keepRecord(user, fixture("games/chennai.yaml"));
    await beginGame(user);
    await user.tap("Score", "Save or restore");
    const { players } = commandLine("standings", await download(user, rig, "Save all as one file"));
    await user.tap("‹ Games", "The season");
    const rows = players.map(({ rank, name, games, wins }) => `${rank} ${name} ${games} ${wins} .*`);
    await user.sees(new RegExp(rows.join("")), ".standings");
    await user.sees(/Not counted.*Meena, Ravi The game is unfinished/);
    await user.tap(players[0].name);
    await user.sees(`${players[0].name} against`);
    const csv = await download(user, rig, "Download as CSV");
    assert.match(csv.split("\n")[1], new RegExp(`^${players[0].name},${players[0].games},${players[0].wins},`));
  },

  async "the share sheet gets a record or a link, and dismissing it counts as nothing"(user) {
    await beginGame(user);
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
    await user.run(offerSharing);
    await user.tap("Share");
    await eventually(async () => assert.equal(commandLine("check", await user.run("return window.offered")).turns, 1));
    await user.run("window.isDismissed = true");
    await user.tap("Score", "Save or restore", "Share");
    await user.sees("Not in a saved file yet");
    await user.run("window.isDismissed = false");
    await user.tap("Share");
    await user.sees("All are in the file");
    await user.tap("Dispute", "Example", "Share");
    await eventually(async () => assert.match(await user.run("return window.offered"), /#dispute\?rules=chennai/));
  },

  async "a cache that was cleared is filled again, and never with a file of another version"(user, { server }) {
    server.replaced.set("site.css", "/* The upload has not got this far. */");
    await user.visit();
    await user.sees("Needs the network here", ".offline");
    server.replaced.clear();
    await user.reload();
    await user.sees("Works offline", ".offline");
    await user.run(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await user.reload();
    await user.sees("Works offline", ".offline");
    server.stop();
    await user.reload();
    await user.tap("Example");
    await user.sees("North may draw, or take 1 or 3");
  },

  async "a referee that cannot be loaded is tried again"(user, { server }) {
    server.replaced.set("referee.wasm.xz", null);
    await user.visit();
    await user.sees("The referee could not be loaded. It needs the network", "[role=alert]");
    server.replaced.clear();
    await user.tap("Try again", "Example");
    await user.sees("North may draw");
  },
};
