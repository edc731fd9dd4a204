import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { chooseFile, download, fixture, pasteRecord } from "../steps.mjs";
import { eventually } from "../user.mjs";

const GAME = fixture("games/chennai.yaml");
const SLIPPED = GAME.replace("[5H 6H 7H,", "[5H 6H 7S,");
const MISSED_WIN = `
players: [Meena, Ravi]
state: {next: Meena, hands: {Meena: 4H 5H 6H, Ravi: 2C 9S}, stock: KS QD 3C}
turns: [ks]
`;

export default {
  async "an error is shown at its place, and its slip is mended in one tap"(user, rig) {
    await pasteRecord(user, SLIPPED);
    await user.sees(/Illegal.*Turn 2: East .*7S.*Line 15, column \d+/);
    await user.sees(/^7S 5H 6H 7S$/, "mark");
    await user.sees(/The likely slip Turn 2 .*7S.*7H/);
    await user.tap("Mend");
    await user.sees(/✓ Legal .*North went out and wins/);
    assert.equal(await download(user, rig), GAME);
    await user.tap("Undo", "Watch it");
    await user.sees("East tries to", ".commentary");
  },

  async "an error's place opens the text there, to be put right by hand"(user) {
    await pasteRecord(user, GAME.replace("upcard: 5D", "upcard: 5X"));
    await user.sees("Cannot be read");
    await user.tap("Line 11,");
    const selected = () => document.activeElement.value.slice(document.activeElement.selectionStart).slice(0, 2);
    await eventually(async () => assert.equal(await user.run(selected), "5X"));
    await user.driver.switchTo().activeElement().sendKeys("5D");
    await user.tap("Check it again");
    await user.sees("✓ Legal");
  },

  async "the review leads to its turn in the replay, and doubt is shown"(user) {
    await pasteRecord(user, MISSED_WIN);
    await user.sees(/The review Turn 1 Meena could have gone out/);
    await user.tap("Watch");
    await user.sees("Meena draws KS and discards KS", ".commentary");
    await user.sees("A missed chance Meena could have gone out", ".commentary");
    await user.tap("‹ Back", "Close");
    await user.paste("textarea", fixture("games/onlooker.yaml"));
    await user.tap("Check it");
    await user.sees(/Legal \(not certain\).*Why it is not certain/);
  },

  async "a game that is only its result is neither counted in turns nor called well played"(user) {
    await pasteRecord(user, "players: [Meena, Ravi]\nresult: {winner: Ravi}");
    await user.sees(/Pasted text.*Under the erase rules.*Why it is not certain.*could not be reviewed/);
  },

  async "a file is read however it is packed, and a broken one gets a message"(user, rig) {
    await user.visit("#open");
    for (const [name, bytes, message] of [
      ["empty.txt", "\n", "it is empty"],
      ["photo.jpg", Buffer.from([0x89, 0xd8, 0xff, 0xe0, 0x80]), "it is not text"],
      ["torn.gz", gzipSync(GAME).subarray(0, 200), "it is damaged"],
      ["vast.gz", gzipSync(Buffer.alloc(20 << 20, " ")), "it is over 6 MB"],
    ]) {
      await chooseFile(user, rig, name, bytes);
      await user.sees(`${name} cannot be opened: ${message}`, "[role=alert]");
    }
    await chooseFile(user, rig, "torn.json", '{"players": ["A", ');
    await user.sees(/Cannot be read.*Line 1/);
    await user.tap("Close");
    await chooseFile(user, rig, "season.gz", gzipSync(Buffer.from(`\ufeff${GAME}---\n${SLIPPED}`, "utf16le")));
    await user.sees(/It holds 2 records.*North went out and wins/);
    await user.paste("select", "2");
    await user.sees(/Illegal.*Line 42,/);
    await user.tap("Text");
    await user.paste("textarea", GAME);
    await user.tap("Check it again");
    await user.sees("North went out and wins");
    await user.tap("Close", "Lose the changes");
    const members = [gzipSync(GAME.slice(0, 99)), gzipSync(`${GAME.slice(99)}# \ufffd\n`)];
    await chooseFile(user, rig, "two members.gz", Buffer.concat(members));
    await user.sees("North went out and wins");
  },

  async "where several cards fit, the user picks, and is told that it is a guess"(user) {
    await pasteRecord(user, "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns: [7s, 9d]\n");
    await user.tap("Mend");
    await user.sees("a guess", "dialog");
    await user.tap("Write 9H");
    await user.sees(/wrote 9H, one of \d+ that fit.*guess.*Legal/);
    await user.tap("Close");
    await user.sees("Keep your changes?", "dialog");
    await user.tap("Close", "Text");
    assert.match(await user.run(() => document.querySelector("textarea").value), /9h/i);
  },

  async "what is pasted or typed outlasts another tab and a reload"(user) {
    await user.visit("#open");
    await user.paste("textarea", MISSED_WIN);
    await user.tap("Rules", "Open", "Check it", "Text");
    await user.paste("textarea", MISSED_WIN.replaceAll("Meena", "Uma"));
    await user.reload();
    await user.tap("Check it again");
    await user.sees("Uma could have gone out");
  },

  async "a text that came through a chat is read, and a link is followed"(user) {
    await pasteRecord(user, `[29/12, 21:03] Meena: ${GAME.replaceAll("  ", "\u00a0 ")}`);
    await user.sees("North went out and wins");
    await user.tap("Close");
    await user.paste("textarea", `Look (${user.address}#dispute?rules=erase&players=2&hand=8D-10D-3C&line=9D&v=1).`);
    await user.tap("Check it");
    await user.sees("North may draw, or take 1");
  },

  async "a game is graded, and its replay is saved as a page with the chart"(user, rig) {
    await pasteRecord(user, GAME);
    await user.tap("Grade each decision");
    await user.sees(/Chance of winning.*North: .* decisions/, ".review");
    await user.tap("Watch it");
    rig.server.replaced.set("saved.html", await download(user, rig));
    await user.driver.get(`${user.address}saved.html#turn=2`);
    await user.sees(/North \d+% East \d+% South \d+%.*Turn 2 East/, ".chances, .commentary");
  },
};
