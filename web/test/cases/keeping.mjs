// No turn is ever lost silently.

import assert from "node:assert/strict";
import { beginGame, commandLine, download } from "../steps.mjs";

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
    await user.sees("changed in another tab", ".told");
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
    await beginGame(user, { deal: "9D 2S" });
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
  },
};
