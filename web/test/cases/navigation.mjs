// Back, a reload and a double tap lose nothing, and do nothing twice.

import assert from "node:assert/strict";
import { beginGame, fixture, keepRecord, pasteRecord } from "../steps.mjs";

export default {
  async "Back and a reload keep a move that is being judged"(user) {
    await user.visit("#dispute?rules=erase&players=2&hand=8D-10D-3C&line=KS-9D&v=1");
    await user.tap("Judge a move");
    await user.cards(".source", "9D");
    await user.cards(".loose", "8D");
    await user.reload();
    await user.sees("9D 8D", ".place");
    await user.back();
    await user.sees("North’s hand");
    await user.tap("Judge a move");
    await user.sees("9D 8D", ".place");
  },

  async "Back and a reload keep the names, the deal and a turn that is half tapped"(user) {
    await user.visit("#score/new");
    await user.paste('input[aria-label="Player 1"]', "Meena");
    await user.tap("Next: the deal");
    await user.keys("9D");
    await user.reload();
    await user.sees(/Meena deals.*9D/);
    await user.back();
    await user.tap("Next: the deal", "Start");
    await user.sees("Turn 1", ".prompt");
    await user.tap("Take");
    await user.keys("8D");
    await user.reload();
    await user.sees("9D 8D", ".place");
    await user.back();
    await user.tap("Go on with it");
    await user.keys("10D");
    await user.tapIn(".tray", "Discard");
    await user.keys("2C");
    await user.sees("lays 9D 8D 10D and discards 2C", ".told-back");
    await user.sees("Turn 2", ".prompt");
  },

  async "a replay keeps its place through Back and a reload"(user) {
    await pasteRecord(user, fixture("games/chennai.yaml"));
    await user.tap("Watch it", "Next step", "Next step");
    await user.reload();
    await user.sees(/^Turn 2/, ".commentary");
    await user.back();
    await user.tap("Watch it");
    await user.sees(/^Turn 2/, ".commentary");
  },

  async "a double tap acts once"(user) {
    await beginGame(user);
    await user.keys("7S KH 3C");
    await user.sees("Turn 4", ".prompt");
    await user.doubleTap("Undo");
    await user.sees("Turn 3", ".prompt");
    await user.tap("Undo");
    await user.sees("Turn 2", ".prompt");
    await user.tap("Put it back");
    await user.sees("Turn 3", ".prompt");
    await user.tap("Put it back");
    await user.sees("Turn 4", ".prompt");

    await pasteRecord(user, "players: [A, B, C]\nstate: {next: A, hands: {A: 3, B: 3, C: 3}, stock: 0}");
    await user.doubleTap("Keep its score");
    await user.sees("Showdown: A", ".prompt");
    await user.doubleTap("Nothing");
    await user.sees("Showdown: B", ".prompt");
    await user.tap("Score");
    await user.sees("Meena", ".saved-game");
    assert.equal(await user.run(() => document.querySelectorAll(".saved-game").length), 2);
  },

  async "the user's own rules outlast a link, the example and another game"(user) {
    await user.visit("#dispute?rules=erase&players=2&hand=8D&v=1");
    await user.sees("North may draw");
    await user.tap("Rules", "Erase rules", "House rules");
    await user.paste("select[name=line_limit]", "10");
    await user.tap("Done", "Dispute");
    await user.sees(/Erase rules · 2.*Judge it by my own rules/);
    await user.tap("Clear");
    await user.sees("Erase rules, 1 change");
    await user.tap("Example");
    await user.sees("Chennai rules");
    await keepRecord(user, fixture("games/chennai.yaml"));
    await user.tap("Rules");
    await user.sees("Erase rules, 1 change");
  },
};
