// One card: its face, its back, and its name.
import { element, icon } from "./dom.js";

/**
 * @typedef {object} Face
 * @property {string} card such as "10H" or "JK"
 * @property {boolean} [wild]
 * @property {string | null} [stands_for]
 * @property {boolean} [moved] it has just come to where it is
 * @property {boolean} [double] it is one of the doubles that void a deal
 */

/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack" };

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`;

/**
 * Suits are drawn, because some phones turn the characters into emoji and some fonts make them look alike.
 * @type {Record<string, string>}
 */
const SHAPES = {
  S: "M12 0C9 5 2 9 2 14.2c0 4.6 5.8 6 8.8 2.4C10.6 20 9.6 22 7.5 24h9c-2.1-2-3.1-4-3.3-7.4 3 3.6 8.8 2.2 8.8-2.4C22 9 15 5 12 0z",
  H: "M12 23C9 18 1 13 1 7.2 1 .6 9.8-.6 12 6.2 14.2-.6 23 .6 23 7.2 23 13 15 18 12 23z",
  D: "M12 0q4 6.6 9.5 12Q16 17.4 12 24 8 17.4 2.5 12 8 6.6 12 0z",
  C: `${disc(12, 5.2, 4.9)}${disc(5, 14.4, 4.9)}${disc(19, 14.4, 4.9)}M11 9h2v4h2v2.4h-2q.3 5.6 3.5 8.6h-9q3.2-3 3.5-8.6H9V13h2z`,
  JK: `M5 18C5 13 4 11 2 10c3-2 6-1 7.5 2C9.5 8 10.5 6 12 4c1.5 2 2.5 4 2.5 8 1.5-3 4.5-4 7.5-2-2 1-3 3-3 8zM5 19.5h14V23H5z${disc(12, 2.5, 2)}${disc(2, 12, 2)}${disc(22, 12, 2)}`,
};
const STAR = "M12 1l3.2 7.4 8 .7-6.1 5.3 1.8 7.9L12 18.1l-6.9 4.2 1.8-7.9L.8 9.1l8-.7z";

/** A joker has no suit, so it serves as its own. @param {string} card */
function rankAndSuit(card) {
  return card === "JK" ? { rank: card, suit: card } : { rank: card.slice(0, -1), suit: card.slice(-1) };
}

/** "queen of hearts", for a screen reader. @param {string} card */
export function cardName(card) {
  const { rank, suit } = rankAndSuit(card);
  return card === "JK" ? "joker" : `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
}

/** @param {string} suit "S", "H", "D", "C" or "JK" */
export function suitShape(suit) {
  const shape = icon(SHAPES[suit] ?? "");
  shape.dataset.shape = suit;
  return shape;
}

/** A card the size of a word. @param {string} card */
export function shortCard(card) {
  const { rank, suit } = rankAndSuit(card);
  const attributes = { class: "short", role: "img", "aria-label": cardName(card), "data-suit": suit };
  return element("span", attributes, rank, suit in SUITS && suitShape(suit));
}

/** @param {Face} face */
export function faceLabel({ card, wild, stands_for, moved, double }) {
  const meaning = stands_for && `stands for ${cardName(stands_for)}`;
  return [cardName(card), wild && "wild", meaning, moved && "just moved", double && "a double"].filter(Boolean).join(", ");
}

/**
 * One card, face up. With `onTap` it is a button.
 * @param {Face | string} given
 * @param {{onTap?: () => void, selected?: boolean}} [options] `selected`, true or false, makes the button a toggle
 * @returns {HTMLElement}
 */
export function cardFace(given, { onTap, selected } = {}) {
  const face = typeof given === "string" ? { card: given } : given;
  const { rank, suit } = rankAndSuit(face.card);
  const label = faceLabel(face);
  const card = element(
    onTap ? "button" : "span",
    { class: "card", "aria-label": label, title: label, "data-card": face.card, "data-suit": suit },
    element("span", { class: "corner" }, element("span", { class: "rank" }, rank), suitShape(suit)),
    face.wild && element("span", { class: "star" }, icon(STAR)),
    face.stands_for
      ? element("span", { class: "stands-for" }, "=", shortCard(face.stands_for))
      : element("span", { class: "pip" }, suitShape(suit)),
  );
  card.classList.toggle("wild", Boolean(face.wild));
  card.classList.toggle("labelled", Boolean(face.stands_for));
  card.classList.toggle("moved", Boolean(face.moved));
  card.classList.toggle("double", Boolean(face.double));
  card.classList.toggle("selected", Boolean(selected));
  if (onTap) {
    card.setAttribute("type", "button");
    if (selected !== undefined) card.setAttribute("aria-pressed", String(selected));
    card.addEventListener("click", () => onTap());
  } else {
    card.setAttribute("role", "img");
  }
  return card;
}

/** Silent to a screen reader: the caption beside it says how many there are. */
export function cardBack(mark = "") {
  return element("span", { class: "card back", "aria-hidden": "true" }, mark);
}

/** Where a card could lie. */
export function vacancy() {
  return element("span", { class: "card vacant", "aria-hidden": "true" });
}
