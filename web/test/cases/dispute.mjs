import assert from "node:assert/strict";
import { eventually } from "../user.mjs";

const POSITION = "#dispute?rules=chennai&players=2&hand=8D-10D-6S-6C-3C&line=6H-QH-JD-KS-9D&under=2S";
const link = (fields) => `#dispute?rules=erase&players=2&${fields}&v=1`;

export default {
  async "a position that is tapped out gets its takes, and a move its ruling"(user) {
    await user.visit();
    await user.tap("Erase rules", "Chennai", "Done");
    await user.keys("8 10D 6S 6C 3C 4C");
    await user.cards(".place.active", "4C");
    await user.tap("Next: the line");
    await user.keys("6 QH JD KS 9D");
    await user.tap("Next: under card");
    await user.keys("2S");
    await user.tap("Done");
    await user.sees("North may draw, or take 1 or 3 from the line");
    await user.sees("May not take 2 cards, down to KS KS cannot be melded. Rule T5");
    await user.sees("North cannot go out");

    await user.tap("Judge a move");
    await user.cards(".source", "6H");
    await user.cards(".loose", "6S 6C");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "3C");
    await user.sees(/Illegal.*North has no pure sequence among 6S 6H 6C.*Rule M5.*nearest legal move/, ".finding");
    await user.sees(/Legal under the Erase rules.*Legal with the house rule “Opener: clean meld”/);
    await user.tap("Rule M5");
    await user.sees("An opener is a pure sequence", "dialog");
    await user.tap("Close", "Show that move");
    await user.sees(/^✓ Legal Under the chennai rules\. North draws .* discards 3C/, ".finding");
  },

  async "a shared link brings back the position and the move"(user) {
    await user.visit(`${POSITION}&v=1`);
    await user.tap("Show the take of 3");
    await user.sees("North takes 3 cards (JD KS 9D)");
    const before = await user.read("main");
    await user.tap("Share");
    const shared = await eventually(() => user.run(() => document.querySelector("dialog textarea").value));
    await eventually(async () => assert.equal(await user.driver.getCurrentUrl(), shared));
    await user.run(() => sessionStorage.clear());
    await user.visit(new URL(shared).hash);
    await user.sees(before, "main");
  },

  async "going out, rearranging and adding to another's meld are judged"(user) {
    await user.visit(link("hand=9C-QS-KS&melds=4H-5H-6H_7C-8C-JK&theirs=9S-10S-JS"));
    await user.sees("North can go out");
    await user.tap("Judge a move", "No draw", "Meld 2");
    await user.cards(".place.active", "JK");
    await user.cards(".loose", "9C");
    await user.tapIn(".tray", "New meld");
    await user.cards(".loose", "QS KS JK");
    await user.sees(/^✓ Legal Under.*rearranges.*North went out and wins/, ".finding");

    await user.tap("‹ Change the cards", "Judge a move", "Another’s meld");
    await user.cards(".loose", "QS");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "9C");
    await user.sees(/Illegal.*Rule M7/, ".finding");
  },

  async "cards that cannot be are explained"(user) {
    await user.visit(link("hand=9C-9C"));
    await user.sees(/These cards cannot lie like this.*9C.*Rule D3/);
  },

  async "a broken link gets a message"(user) {
    await user.visit();
    for (const [hash, message] of [
      [POSITION, "its end is missing"],
      [link("hand=8D-789D"), "“789D” is not a card"],
      [link("hand=%3Cb%3E%E0%A4"), /“<b>.*” is not a card/],
      [link("hand=8D&hand=9D"), "it says something twice"],
      [link("hand=8D&line=2C&take=2"), "“take” cannot be “2”"],
      [link("hand=8D&colour=red"), "“colour” means nothing here"],
      [link("hand=8D&set.decks=7"), /decks.* takes 1 to 2/],
      ["#score/nothing", "It is not on this device"],
      ["#nowhere", "There is no page called “nowhere”"],
    ]) {
      await user.driver.get(user.address + hash);
      await user.sees(message, "[role=alert]");
    }
  },
};
