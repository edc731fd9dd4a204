import assert from "node:assert/strict";
import { beginGame, commandLine, download, pasteRecord } from "../steps.mjs";

const STOCK_OUT = `
rules: {base: erase, wins: 2}
players: [Meena, Ravi]
state: {next: Meena, hands: {Meena: XX XX XX XX, Ravi: 2}, line: 9D, stock: 1}
`;

export default {
  async "turns are tapped or typed, and the command line reads their record"(user, rig) {
    await beginGame(user, { rules: ["Chennai"], deal: "9D 2S" });
    await user.keys("7S");
    await user.sees("1. Ravi draws from the stock and discards 7S.", ".told-back");
    await user.cards(".line", "9D");
    await user.keys("8 10D");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "7S");
    await user.sees("Turn 3: Ravi", ".prompt");
    await user.keys("JK");
    await user.tap("Yes, the joker");
    await user.tap("Meld 1,");
    await user.keys("JD");
    await user.tapIn(".tray", "Discard");
    await user.keys("4C");
    await user.sees("Turn 5: Ravi", ".prompt");
    await user.sees("8D 9D 10D JD", ".meld");
    await user.sees(/7S .*JK .*4C/, ".line");

    await user.tap("Type");
    await user.type("The turn in shorthand", "456h, kc # at last");
    await user.tapIn(".tray", "Play");
    await user.sees(/Ravi .*lays 4H 5H 6H and discards KC.*at last/, ".steps");
    assert.deepEqual(commandLine("fmt", await download(user, rig)).turns, [
      { player: "Ravi", draw: "stock", discard: "7S" },
      { player: "Meena", take: 2, meld: ["9D 8D 10D"], discard: "7S" },
      { player: "Ravi", draw: "stock", discard: "JK" },
      { player: "Meena", draw: "stock", add: [{ cards: "JD", to: 1 }], discard: "4C" },
      { player: "Ravi", draw: "stock", meld: ["4H 5H 6H"], discard: "KC", note: "at last" },
    ]);
  },

  async "an illegal turn is refused, and turns can be undone and corrected"(user) {
    await beginGame(user);
    await user.keys("7S 9D");
    await user.sees(/Not recorded.*Ravi cannot have 9D.*9D is in the line/, "dialog");
    await user.tap("Close");
    await user.keys("KH 3C");
    await user.sees("Turn 4: Ravi", ".prompt");
    await user.tap("Undo");
    await user.sees("Turn 3: Meena", ".prompt");
    await user.tap("Put it back");
    await user.sees("Turn 4: Ravi", ".prompt");

    await user.tapIn(".steps li:nth-child(2)", "2Ravi");
    await user.tap("Correct this turn");
    await user.sees("Turn 2: Ravi", ".prompt");
    await user.keys("QH");
    await user.sees(/9D .*7S .*QH .*3C/, ".line");
    await user.tapIn(".steps", "1Meena");
    await user.tap("Take this turn out");
    await user.sees(/2 Ravi .* 3C\. 1 Meena .* QH\./, ".steps");
    await user.tapIn(".steps", "Meena deals,");
    await user.keys("8D");
    await user.sees(/8D .*QH .*3C/, ".line");
  },

  async "a showdown is scored, and a match is played to its end"(user, rig) {
    await pasteRecord(user, STOCK_OUT);
    await user.tap("Keep its score");
    await user.keys("2C");
    await user.sees("Showdown: Meena", ".prompt");
    await user.tap("Melds or hand");
    await user.keys("J Q KS");
    await user.tapIn(".tray", "Left in hand");
    await user.keys("4D");
    await user.tap("Done", "Melds or hand");
    await user.tapIn(".tray", "Left in hand");
    await user.keys("3 5C");
    await user.tap("Done");
    await user.sees("Meena wins with 26 points", ".result");
    await user.sees(/Meena: 26 = 30 .* Ravi: -8 = /, ".sums");

    await user.tapIn(".tray", "Meena");
    await user.keys("5H");
    await user.tap("Start", "Meld", "No draw");
    await user.keys("A 2 3 4 5 6 7 8 9 10 J Q KC");
    await user.tap("No discard");
    await user.sees("Meena wins the match (games won: Meena 2, Ravi 0)", ".result");
    const { verdict, result } = commandLine("check", await download(user, rig));
    assert.deepEqual([verdict, result.outcome, result.winners], ["legal", "match-won", ["Meena"]]);
  },

  async "a void deal is dealt again, and a burial is asked for where the rules have one"(user) {
    await beginGame(user, { players: ["A", "B", "C"], rules: ["Erase literal"] });
    await user.tap("Void deal");
    await user.sees("The deal is void", ".result");
    await user.tap("Next game");
    await user.keys("5H");
    await user.tap("Start");
    await user.sees(/Game 1 ·.*Turn 1: A buries/);
    await user.keys("2C");
    await user.sees("Buried 2C", ".tray");
    await user.keys("3C");
    await user.sees("A buries 2C, draws from the stock and discards 3C", ".told-back");
    await user.tap("Not seen");
    await user.keys("4C");
    await user.sees("B buries a card", ".told-back");
  },

  async "names and notes stay text"(user, rig) {
    const players = ["<img src=x onerror=alert(1)>", "JD", 'undo, #1: "no"', "மீனா".repeat(12)];
    await beginGame(user, { players });
    await user.tap("Type");
    await user.type("The turn in shorthand", "7s # <img src=y>");
    await user.tapIn(".tray", "Play");
    await user.sees(`${players[0]} draws from the stock and discards 7S. <img src=y>`, ".steps");
    assert.equal(await user.run(() => document.querySelector(".prompt").textContent), "Turn 2: JD plays…");
    assert.deepEqual(commandLine("fmt", await download(user, rig)).players, players);
    const isUnharmed = () =>
      user.run(() => !document.querySelector("main img") && document.documentElement.scrollWidth <= innerWidth);
    assert.ok(await isUnharmed());
    await user.tap("Replay", "Watch it");
    await user.sees(players[0], ".replay");
    assert.ok(await isUnharmed());
    await user.tap("Score");
    await user.sees(players.join(", "), ".saved-game");
    assert.ok(await isUnharmed());
  },
};
