// The keyboard, screen readers, narrow screens, and a page that stays alive.

import assert from "node:assert/strict";
import axe from "axe-core";
import { Key } from "selenium-webdriver";
import { beginGame, fixture, keepRecord, pasteRecord } from "../steps.mjs";
import { eventually } from "../user.mjs";

const EXAMPLE = "#dispute?rules=chennai&players=2&hand=8D-10D-6S-6C-3C&line=6H-QH-JD-KS-9D&under=2S&v=1";

async function audit(user) {
  if (await user.run(() => !window.axe)) await user.run(axe.source);
  const faults = await user.run(async () => {
    const { violations } = await window.axe.run({
      runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
      // It would have a card of the line called "9 top", as that reads with no suit.
      rules: { "label-content-name-mismatch": { enabled: false } },
      resultTypes: ["violations"],
    });
    const wide = [...document.querySelectorAll("html, .scroll, .tray, dialog")].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      ...wide.map((part) => `too wide: ${part.tagName} ${part.className}`),
    ];
  });
  assert.deepEqual(faults, []);
}

async function press(user, name) {
  for (let tabs = 0; tabs < 40; tabs++) {
    const focused = await user.run(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await user.driver
      .actions()
      .sendKeys(focused === name ? Key.ENTER : Key.TAB)
      .perform();
    if (focused === name) return;
  }
  assert.fail(`Tab never reaches "${name}"`);
}

export default {
  async "every job fits the screen, and passes an audit of accessibility"(user) {
    await user.visit(EXAMPLE);
    await user.tap("North’s hand");
    await user.sees("May take 1 card");
    await audit(user);
    await user.tap("Show the take of 3");
    await user.sees("Whose rules");
    await audit(user);
    await user.tap("Rules", "Erase rules", "House rules");
    await audit(user);
    await beginGame(user, { players: ["A", "B", "C", "D", "E", "F"], deal: "9D" });
    await audit(user);
    await pasteRecord(user, fixture("disputes/take-too-deep.yaml"));
    await user.sees("The likely slip");
    await audit(user);
    await user.tap("Keep its score", "Let it stand");
    await user.sees("Turn 2", ".prompt");
    await user.tap("More", "Catch up with the table", "Has anything else changed?");
    await audit(user);
    await user.tap("Score", "Save or restore");
    await user.sees("Keeping your games safe");
    await audit(user);
    await keepRecord(user, fixture("games/match.yaml"));
    await user.tap("Score", "The season");
    await user.sees("Rating", ".standings");
    await audit(user);
    await user.tap("Play", "Teach me", "Let’s play");
    await user.sees("tap Draw");
    await audit(user);
    await user.tap("Draw", "Hint");
    await user.sees("estimate");
    await audit(user);
  },

  async "a turn can be played with the keyboard alone, which keeps its place"(user) {
    await beginGame(user);
    await press(user, "7");
    await press(user, "7 of hearts");
    await user.sees("discards 7H", ".told-back");
    assert.equal(await user.run(() => document.activeElement.dataset.suit), "H");
  },

  async "a search that never ends holds up neither the page nor the next question"(user) {
    await user.visit("#rules");
    await user.sees("The deal");
    await user.run(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        if (!window.isLost && request.includes('"moves"')) window.isLost = true;
        else postMessage.call(this, request);
      };
    });
    await user.driver.get(user.address + EXAMPLE);
    await eventually(async () => assert.ok(await user.run(() => window.isLost)));
    await user.sees("Looking…");
    await user.tap("North’s hand");
    await user.keys("7H 8H");
    await user.sees(/May take 5 cards/);
  },
};
