import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { download, fixture, pasteRecord } from "../steps.mjs";
import { eventually } from "../user.mjs";

const GAME = fixture("games/chennai.yaml");
const SLIPPED = GAME.replace("[5H 6H 7H,", "[5H 6H 7S,");
const MISSED_WIN = `
players: [Meena, Ravi]
state: {next: Meena, hands: {Meena: 4H 5H 6H, Ravi: 2C 9S}, stock: KS QD 3C}
turns: [ks]
`;

async function choose(user, folder, name, bytes) {
  writeFileSync(join(folder, name), bytes);
  await eventually(async () =>
    (await user.driver.findElement({ css: "input[type=file]" })).sendKeys(join(folder, name)),
  );
  await user.sees(name);
  rmSync(join(folder, name));
}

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
    await user.tap("Close");
    await user.paste("textarea", fixture("games/onlooker.yaml"));
    await user.tap("Check it");
    await user.sees(/Legal \(not certain\).*taken on trust/);
  },

  async "a game that is only its result is neither counted in turns nor called well played"(user) {
    await pasteRecord(user, "players: [Meena, Ravi]\nresult: {winner: Ravi}");
    await user.sees(/Pasted text, under the erase rules.*no record of the play.*could not be reviewed/);
  },

  async "a file is read however it is packed, and a broken one gets a message"(user, { folder }) {
    await user.visit("#open");
    for (const [name, bytes, message] of [
      ["empty.txt", "\n", "it is empty"],
      ["photo.jpg", Buffer.from([0x89, 0xd8, 0xff, 0xe0, 0x80]), "it is not text"],
      ["torn.gz", gzipSync(GAME).subarray(0, 200), "it is damaged"],
      ["vast.gz", gzipSync(Buffer.alloc(20 << 20, " ")), "it is over 6 MB"],
    ]) {
      await choose(user, folder, name, bytes);
      await user.sees(`${name} cannot be opened: ${message}`, "[role=alert]");
    }
    await choose(user, folder, "torn.json", '{"players": ["A", ');
    await user.sees(/Cannot be read.*Line 1/);
    await user.tap("Close");
    await choose(user, folder, "season.gz", gzipSync(Buffer.from(`\ufeff${GAME}---\n${SLIPPED}`, "utf16le")));
    await user.sees(/It holds 2 records.*North went out and wins/);
    await user.paste("select", "2");
    await user.sees(/Illegal.*Line 42,/);
  },
};
