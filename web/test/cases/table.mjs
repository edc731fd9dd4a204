// Keeping score when play is not perfect.

import assert from "node:assert/strict";
import { beginGame, commandLine, download, keepRecord } from "../steps.mjs";

const rulings = (report) => report.rulings.map(({ kind }) => kind);

export default {
  async "the scorekeeper catches up, by plain turns if they explain the table"(user, rig) {
    await beginGame(user);
    await user.tap("More", "Catch up with the table");
    await user.keys("7S KH 3C");
    await user.tap("Ravi", "Catch up");
    await user.sees("Turn 4: Ravi", ".prompt");

    await user.tap("Take");
    await user.tapIn(".tray", "Discard");
    await user.keys("2C");
    await user.tap("I missed something:");
    await user.cards(".place.active", "3C KH");
    await user.keys("2D");
    await user.tap("Has anything else changed?", "Add Ravi’s meld");
    await user.keys("J Q KH");
    await user.tapIn(".tray", "Meena");
    await user.tap("Catch up");
    await user.sees(/Line 9D 7S 2D/, ".line-top");
    await user.sees("JH QH KH", ".meld");
    await user.keys("4C");
    await user.sees("Meena draws from the stock and discards 4C", ".told-back");
    const report = commandLine("check", await download(user, rig));
    assert.deepEqual([report.verdict, report.turns, report.rulings.length], ["legal", 4, 1]);
  },

  async "a foul stands, a penalty is given and a player resigns, and the replay tells it"(user, rig) {
    await beginGame(user, { players: ["A", "B", "C"] });
    await user.tap("Take");
    await user.tapIn(".tray", "Discard");
    await user.keys("2C");
    await user.sees(/Not recorded.*Rule T5/, "dialog");
    assert.doesNotMatch(await user.run(() => document.querySelector("dialog").innerHTML), /<code|column|--\w/);
    await user.tap("The table let it stand");
    await user.sees("Turn 2: B", ".prompt");
    await user.tap("More", "A penalty", "A");
    await user.sees("10 points", ".steps");
    await user.tap("More", "Resign or forfeit", "B");
    await user.sees("Turn 2: C", ".prompt");
    await user.sees("Resigned", ".seat.left");
    await user.keys("5H");
    await user.sees("Turn 3", ".prompt");
    await user.tap("More", "End the game", "Abandon");
    await user.sees("abandoned", ".result");
    const report = commandLine("check", await download(user, rig));
    assert.deepEqual([report.result.outcome, rulings(report).length], ["abandoned", 3]);

    await user.tap("Replay", "Watch it", "Next step");
    await user.sees("Foul stands", ".seat");
    await user.tap("Next step", "Next step");
    await user.sees(/^Ruling B resigns/, ".commentary");
    await user.sees("Resigned", ".seat.left");
    await user.tap("Next step");
    await user.sees(/^Turn 2 C/, ".commentary");
  },

  async "a stock-out shows the possible scores, and its winner is asked for and can be named later"(user, rig) {
    await beginGame(user);
    await user.tap("More", "End the game", "The stock ran out", "Nothing");
    await user.sees("Showdown: Ravi", ".prompt");
    await user.tap("Nothing");
    await user.sees(/Meena: .*-\d+.*Ravi: .*-\d+/, ".sums");
    await user.tap("Next game");
    await user.sees("no winner yet", "dialog");
    await user.tap("Nobody knows:");
    await user.keys("5H");
    await user.tap("Start", "Earlier games", "Ravi");
    await user.sees("Meena 0 Ravi 1", ".games-won");
    await user.back();
    await user.sees("Game 2");
    assert.equal(commandLine("check", await download(user, rig)).result.wins.Ravi, 1);
  },

  async "a correction opens filled in, and keeps what is not corrected"(user, rig) {
    const turns = "[{take: 1, meld: [8D 9D 10D, QS KS JK=JS], discard: 2C, note: well spotted}, 3s]";
    await keepRecord(user, `players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns: ${turns}`);
    await user.tapIn(".steps", "1A");
    await user.tap("Correct this turn");
    await user.sees(/8D 9D 10D.*JK QS KS.*2C/, ".place");
    await user.keys("4C");
    await user.sees("Line 4C 3S", ".line-top");
    const [first] = commandLine("fmt", await download(user, rig)).turns;
    assert.deepEqual(first, {
      take: 1,
      meld: ["8D 9D 10D", "JK=JS QS KS"],
      discard: "4C",
      note: "well spotted",
    });
  },

  async "names and rules are checked before the deal, and can be corrected after it"(user, rig) {
    await user.visit("#score/new");
    for (const seat of [1, 2]) await user.paste(`input[aria-label="Player ${seat}"]`, "Ravi");
    await user.sees("Ravi", "[role=alert]");
    await beginGame(user);
    await user.keys("7S");
    await user.sees("Turn 2", ".prompt");
    await user.tap("More", "Correct the names,");
    await user.paste(".detail input", "Meenakshi");
    await user.tap("Save player 1");
    await user.sees(/^$/, ".detail button:enabled");
    await user.tap("Erase rules", "House rules");
    await user.paste("select[name=wild]", "same-rank");
    await user.tap("Done", "Save rules");
    await user.keys("2S");
    await user.sees(/^$/, "dialog");
    await user.tap("‹ The game");
    await user.sees("1 change");
    const { players, options, turns } = commandLine("check", await download(user, rig));
    assert.deepEqual([players, options, turns], [["Meenakshi", "Ravi"], { wild: "same-rank" }, 1]);
  },

  async "the card drawn can be melded from a known hand, and a showdown entry corrected"(user) {
    await keepRecord(user, "players: [A, B]\nstate: {next: A, hands: {A: 4H 5H KC 2S, B: 7C 8C 9C 3D}, stock: 1}");
    await user.tap("Meld", "Card drawn");
    await user.keys("6H");
    await user.cards(".loose", "4H 5H 6H");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "KC");
    await user.tap("Nothing");
    await user.sees("Showdown: B", ".prompt");
    await user.tap("Nothing");
    await user.sees("A wins", ".result");
    await user.tapIn(".steps", "B");
    await user.tap("Correct this");
    await user.cards(".loose", "7C 8C 9C");
    await user.tap("Done");
    await user.sees("B wins with 21 points", ".result");
  },
};
