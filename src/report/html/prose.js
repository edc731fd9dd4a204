// The referee's sentences, set for reading: cards with their suits drawn, and keys of the format as code.
import { shortCard } from "./cards.js";
import { element } from "./dom.js";

const CARD = "(?:(?:10|[2-9AKQJ])[SHDC]|JK)";

/** @param {string} text */
function literally(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A card, on one line with any that it stands for. @param {string} text such as "9D" or "JK=9D" */
function pinnedCard(text) {
  const [card, pin] = text.split("=");
  return pin ? element("span", { class: "short" }, shortCard(card), "=", shortCard(pin)) : shortCard(card);
}

/**
 * Makes the function that sets a sentence about these players. Their names are left as typed, even one that looks
 * like a card, and are isolated, since a right-to-left one would reorder the numbers beside it.
 * @param {string[]} names
 * @returns {(text: string) => HTMLElement}
 */
export function proseFor(names) {
  const awkward = new RegExp(`[^ -~]|\`|\\b${CARD}\\b`);
  const kept = names.filter((name) => awkward.test(name)).sort((a, b) => b.length - a.length);
  const name = kept.length > 0 ? kept.map(literally).join("|") : "(?!)";
  const pattern = new RegExp(`(${name})|\`([^\`]+)\`|(?<![\\p{L}\\p{N}])${CARD}(?:=${CARD})?(?![\\p{L}\\p{N}])`, "gu");
  return (text) => {
    const sentence = element("span", {});
    let done = 0;
    for (const { 0: whole, 1: player, 2: code, index } of text.matchAll(pattern)) {
      const part = player ? element("bdi", {}, player) : code ? element("code", {}, code) : pinnedCard(whole);
      sentence.append(text.slice(done, index), part);
      done = index + whole.length;
    }
    sentence.append(text.slice(done));
    return sentence;
  };
}

/**
 * A message of the referee's, which has neither capital nor full stop, as a sentence.
 * @param {string} text @param {string[]} names which keep their own case
 */
export function asSentence(text, names) {
  const start = names.some((name) => text.startsWith(`${name} `) || text.startsWith(`${name}'`));
  return (start ? text : text.charAt(0).toUpperCase() + text.slice(1)) + (/[.!?]$/.test(text) ? "" : ".");
}
