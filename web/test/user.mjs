// What a user can do with the site: tap what has a name, type, and read.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
const SUITS = ["S", "H", "C", "D"];

/** Gives the first answer of `attempt` that does not throw, or at last its error. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(30)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

// These three run in the page. An open dialog is all that a user can reach.

function controlIn(scope, name) {
  const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const controls = within.querySelectorAll(`${scope} :is(button, a, summary, label, input, select, textarea)`);
  const named = [...controls]
    .filter((control) => !control.disabled && control.ariaDisabled !== "true" && control.getClientRects().length > 0)
    .map((control) => [(control.ariaLabel ?? control.textContent).replace(/\s+/g, " ").trim(), control]);
  const found = named.find(([own]) => own === name) ?? named.find(([own]) => own.startsWith(`${name} `));
  return found?.[1] ?? named.map(([own]) => own).join(" | ");
}

/** Brings a control into view. A driver is so quick that it must also pause, or two taps would pass for a double one. */
async function approach(control) {
  if (window.lastTap === undefined) {
    window.lastTap = null;
    addEventListener("click", (tap) => Object.assign(window, { lastTap: tap, tappedAt: performance.now() }), true);
  }
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
  const [guarded, last, box] = [control.closest("[data-once]"), window.lastTap, control.getBoundingClientRect()];
  if (!guarded || !last) return;
  const isNear = Math.hypot(box.x + box.width / 2 - last.x, box.y + box.height / 2 - last.y) < 30;
  if (!isNear && !guarded.contains(last.target) && last.target.isConnected) return;
  await new Promise((resolve) => setTimeout(resolve, window.tappedAt + 420 - performance.now()));
}

function textIn(selector) {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.dataset?.card) return ` ${node.dataset.card} `;
    if (node.matches(".short")) return node.dataset.suit === "JK" ? "JK" : node.textContent + node.dataset.suit;
    const text = [...node.childNodes].map(read).join("");
    return getComputedStyle(node).display === "inline" ? text : ` ${text} `;
  };
  return [...document.querySelectorAll(selector)].map(read).join(" ").replace(/\s+/g, " ").trim();
}

export class User {
  constructor(driver, address) {
    this.driver = driver;
    this.address = address;
  }

  /** Loads the site afresh, as a link from another app would. */
  async visit(hash = "") {
    await this.#leave("location.replace('about:blank')");
    await this.driver.get(this.address + hash);
  }

  /** WebDriver's own way is a forced reload in Firefox, which goes round the service worker. */
  reload() {
    return this.#leave("location.reload()");
  }

  async #leave(how) {
    await this.run(`window.isOld = true; setTimeout(() => ${how})`);
    await eventually(async () => assert.ok(await this.run("return !window.isOld")));
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  async control(name, scope = "") {
    const found = await this.run(controlIn, scope, name);
    assert.notEqual(typeof found, "string", `nothing is called "${name}" among: ${found}`);
    return found;
  }

  async tap(...names) {
    for (const name of names) await this.tapIn("", name);
  }

  tapIn(scope, name) {
    return this.#click(() => this.control(name, scope));
  }

  /** Taps the last thing that a selector finds. */
  tapAt(css) {
    return this.#click(async () => (await this.driver.findElements({ css })).at(-1) ?? assert.fail(`no ${css}`));
  }

  #click(find) {
    return eventually(async () => {
      const control = await find();
      await this.run(approach, control);
      await control.click();
    });
  }

  /** The second tap lands on whatever is then in that place. */
  async doubleTap(name) {
    const control = await eventually(() => this.control(name));
    await this.run(approach, control);
    await this.run(async (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true, cancelable: true };
      // Both are made at once, so that a busy machine cannot part them.
      for (const tap of [new MouseEvent("click", at), new MouseEvent("click", at)]) {
        document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(tap);
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    }, control);
  }

  back() {
    return this.run("history.back()");
  }

  /** Taps cards on the keypad, each by its rank and then its suit. Ranks with no suit share the next. */
  async keys(cards) {
    for (const card of cards.split(" ")) {
      const suit = SUITS.find((letter) => card.endsWith(letter));
      await this.tapIn(".ranks", card === "JK" ? "Joker" : card.slice(0, suit ? -1 : undefined));
      if (suit) await this.tapAt(`.suits [data-suit="${suit}"][aria-disabled="false"]`);
    }
  }

  /** Taps cards that lie in some part of the page. */
  async cards(scope, cards) {
    for (const card of cards.split(" ")) await this.tapAt(`${scope} button[data-card="${card}"]`);
  }

  async type(name, text) {
    const field = await eventually(() => this.control(name));
    await field.sendKeys(Key.chord(Key.CONTROL, "a"));
    await field.sendKeys(Key.BACK_SPACE, text);
  }

  /** Puts in a text whole, as pasting does. */
  async paste(selector, text) {
    const field = await eventually(() => this.driver.findElement({ css: selector }));
    const fill = (element, value) => {
      element.value = value;
      for (const kind of ["input", "change"]) element.dispatchEvent(new Event(kind, { bubbles: true }));
    };
    await this.run(fill, field, text);
  }

  /** What some part of the page says, with cards by their names. */
  read(selector = "#site") {
    return this.run(textIn, selector);
  }

  /** Waits until that includes a text, or matches a pattern. */
  sees(expected, selector) {
    return eventually(async () => {
      const text = await this.read(selector);
      assert.ok(expected.test?.(text) ?? text.includes(expected), `"${expected}" is not in: ${text}`);
    });
  }
}
