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
    await user.sees(/Legal under the Erase rules.*Legal with a house rule .*clean/);
    await user.tap("Rule M5");
    await user.sees("An opener is a pure sequence", "dialog");
    await user.tap("Close", "Show that move");
    await user.sees(/^✓ Legal Under the Chennai rules\. North draws .* discards 3C/, ".finding");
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

    await user.tap("Reset", "Another’s meld");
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

  async "a begun move is judged as begun"(user) {
    await user.visit(link("hand=8D-KC-3S&melds=4H-5H-6H&line=JK-QH-2D&upcard=yes"));
    await user.tap("Judge a move");
    await user.cards(".source", "QH");
    await user.cards(".loose", "KC");
    await user.sees(/^✗ Illegal.*Rule T5/, ".finding");
    await user.cards(".source", "JK");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "KC");
    await user.sees(/^✓ Legal Under.*Rule T7/, ".finding");

    await user.visit(link("hand=9C-QS-KS-2D&melds=4H-5H-6H_7C-8C-JK"));
    await user.tap("Judge a move", "Meld 2 ★ can be lifted");
    await user.cards(".place.active", "JK");
    await user.sees("Not finished", ".ruling-key");
    await user.cards(".loose", "9C");
    await user.tapIn(".tray", "New meld");
    await user.cards(".loose", "QS KS");
    await user.sees("Not finished", ".ruling-key");
    await user.cards(".loose", "JK");
    await user.sees("Legal so far", ".ruling-key");
  },

  async "a drawn card is certain, advice invents none, and a full line says what leaves it"(user) {
    await user.visit(link("set.line_limit=2&hand=4H-5H-KC-2S&line=9D-3C"));
    await user.tap("Judge a move", "Card drawn");
    await user.keys("6H");
    await user.cards(".loose", "4H 5H 6H");
    await user.tapIn(".tray", "Discard");
    await user.cards(".loose", "KC");
    await user.sees(/^✓ Legal Under.*9D goes under the stock/, ".finding");

    await user.visit("#dispute?rules=erase&players=3&hand=3S-6H-7C-8S&line=2C-9H&take=2&table=2C&v=1");
    await user.sees(/nearest legal move: North could draw.* discard (3S|6H|7C|8S)/, ".finding");
  },

  async "each opponent has their own melds, and only the rules' wild cards and options count"(user) {
    await user.visit("#dispute?rules=erase&players=3&hand=2S-2S&under=2S&theirs=4H-5H-6H&v=1");
    await user.tap("Add East’s meld");
    await user.keys("4 5 6H");
    await user.tap("Done");
    await user.sees(/Wild, and marked ★: JK\..*North may draw/);
    await user.tap("Erase rules", "House rules");
    await user.paste("select[name=opener]", "pure-sequence");
    await user.sees("1 changed", "dialog");
    await user.paste("select[name=opener]", "clean-meld");
    await user.tap("Chennai", "Done");
    await user.sees(/Chennai rules · 3.*Wild, and marked ★: 2H 2D JK.*cannot lie like this/);
  },

  async "a position gets a hint"(user) {
    await user.visit(`${POSITION}&v=1).`);
    await user.tap("Hint:");
    await user.sees(/\d+% ±\d+%/, ".hints");
    await user.tap("Show hint 1");
    await user.sees("The line tap the deepest");
  },
};
