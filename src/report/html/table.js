// Draws a table that the engine has worked out, styled by table.css. No rule of the game belongs here.
import { cardBack, cardFace, faceLabel, vacancy } from "./cards.js";
import { counted, element, fill, reveal, viewportOf } from "./dom.js";
export { cardFace, cardName, shortCard, suitShape } from "./cards.js";
export { asSentence, proseFor } from "./prose.js";

/**
 * What `table_data` gives. `hidden` and `stock` are null where the number is unknown, and the line's top is last.
 * @typedef {import("./cards.js").Face} Face
 * @typedef {{cards: Face[], opener: boolean}} Meld
 * @typedef {{hand: Face[], hidden: number | null, melds: Meld[], left?: "resigned" | "forfeited" | null}} Seat
 * @typedef {{next: number | null, seats: Seat[], line: Face[], stock: number | null, under: Face | null}} Table
 */

/**
 * Something on the table that can be tapped or selected.
 * @typedef {object} Spot
 * @property {"hand" | "hidden" | "meld" | "meld-card" | "line" | "stock" | "under"} place
 *   `hidden` is all of a hand's face-down cards. The cards of a meld that is tappable are not asked about.
 * @property {number} [seat] whose hand or meld it is
 * @property {number} [index] from 0: of a card in its hand, its meld or the line, or of a meld among its seat's
 * @property {number} [meld] for a `meld-card`, the index of its meld
 * @property {number} [depth] for a card of the line, 1 at the top
 * @property {string} [card]
 */

/**
 * @typedef {{text: string, tone?: "strong" | "doubt" | "bad"}} Tag
 * @typedef {object} TableOptions
 * @property {string[]} [names] by seat
 * @property {number | null} [mover] the seat that is outlined and kept in view; by default, the one to play
 * @property {boolean} [keepInView] scroll to the mover's seat, within the `scroll-padding` of whatever scrolls it
 * @property {(seat: number) => Tag | null | undefined} [tag] a word beside a name, in place of "To play"
 * @property {(spot: Spot) => boolean} [tappable] which spots are buttons; with `onTap` alone, all but `meld-card`
 * @property {(spot: Spot) => boolean} [selected]
 * @property {(spot: Spot) => void} [onTap]
 */

/** A longer line gets a row of its own, and does not share one with the stock. */
const SHORT_LINE = { fanned: 12, spread: 3 };
/** Pixels between a seat that is scrolled to and the edge of the view. */
const CLEARANCE = 8;
const LEFT = { resigned: "Resigned", forfeited: "Forfeited" };

/** @param {Spot} spot @param {TableOptions} options */
function isTappable(spot, { onTap, tappable }) {
  return onTap !== undefined && (tappable?.(spot) ?? true);
}

/** What finds a spot's button again after the table is redrawn. @param {Spot} spot */
function spotKey({ place, seat, meld, index }) {
  return [place, seat, meld, index].filter((part) => part !== undefined).join(":");
}

/** @param {Face} face @param {Spot} where @param {TableOptions} options */
function cardAt(face, where, options) {
  const spot = { ...where, card: face.card };
  const onTap = isTappable(spot, options) ? () => options.onTap?.(spot) : undefined;
  const card = cardFace(face, { onTap, selected: options.selected?.(spot) });
  card.dataset.spot = spotKey(spot);
  return card;
}

/**
 * Several cards that are tapped as one.
 * @param {Spot} spot @param {string} label @param {TableOptions} options @param {Node[]} parts
 */
function bundle(spot, label, options, ...parts) {
  const selected = options.selected?.(spot);
  const attributes = { class: "bundle", "aria-label": label, "data-spot": spotKey(spot) };
  const tappable = isTappable(spot, options);
  const view = tappable
    ? element("button", { ...attributes, type: "button" }, ...parts)
    : element("span", { ...attributes, role: "group" }, ...parts);
  view.classList.toggle("selected", Boolean(selected));
  if (tappable) view.addEventListener("click", () => options.onTap?.(spot));
  if (tappable && selected !== undefined) view.setAttribute("aria-pressed", String(selected));
  return view;
}

/** Overlapping cards, or spread for a thumb if any is a button. @param {HTMLElement[]} cards */
function fan(cards) {
  const spread = cards.some((card) => card.tagName === "BUTTON");
  return element("span", { class: spread ? "cards spread" : "cards" }, ...cards);
}

/** @param {string} text */
function caption(text) {
  return element("span", { class: "caption" }, text);
}

/** @param {Seat} seat */
function handSize({ hand, hidden }) {
  if (hidden === null) return "hand not counted";
  const size = counted(hand.length + hidden, "card");
  return hidden > 0 && hand.length > 0 ? `${size}, ${hidden} face down` : size;
}

/** @param {Seat} holding @param {number} seat @param {TableOptions} options */
function handView({ hand, hidden, melds }, seat, options) {
  const faces = hand.map((face, index) => cardAt(face, { place: "hand", seat, index }, options));
  const backs = hidden === null ? [cardBack("?")] : Array.from({ length: hidden }, () => cardBack());
  const label = hidden === null ? "Cards face down" : `${counted(hidden, "card")} face down`;
  return element(
    "div",
    { class: "hand", role: "group", "aria-label": "Hand" },
    faces.length > 0 && fan(faces),
    backs.length > 0 && bundle({ place: "hidden", seat }, label, options, fan(backs)),
    faces.length + backs.length === 0 && fan([vacancy()]),
    melds.length > 0 && element("span", { class: "caption", "aria-hidden": "true" }, "Hand"),
  );
}

/** @param {Meld} meld @param {number} seat @param {number} index @param {TableOptions} options */
function meldView({ cards, opener }, seat, index, options) {
  /** @type {Spot} */
  const spot = { place: "meld", seat, index };
  const title = `Meld ${index + 1}${opener ? ", opener" : ""}`;
  const asOne = isTappable(spot, options);
  const faces = cards.map((face, at) =>
    asOne ? cardFace(face) : cardAt(face, { place: "meld-card", seat, meld: index, index: at }, options),
  );
  // A screen reader does not go inside a button, so its name lists the cards.
  const label = asOne ? `${title}: ${cards.map(faceLabel).join("; ")}` : title;
  const view = bundle(spot, label, options, fan(faces), caption(title));
  view.classList.add("meld");
  return view;
}

/** A word in a lozenge. @param {Tag} tag */
export function tagView({ text, tone }) {
  return element("span", { class: tone ? `tag ${tone}` : "tag" }, text);
}

/** @param {Table} table @param {number} seat @param {TableOptions} options */
function seatView(table, seat, options) {
  const holding = table.seats[seat];
  const name = options.names?.[seat] ?? `Player ${seat + 1}`;
  const word = holding.left ? LEFT[holding.left] : table.next === seat && "To play";
  /** @type {Tag | null} */
  const usual = word ? { text: word } : null;
  const tag = holding.left ? usual : (options.tag?.(seat) ?? usual);
  const melds = holding.melds.map((meld, index) => meldView(meld, seat, index, options));
  const view = element(
    "div",
    { class: "seat", role: "group", "aria-label": name, "data-seat": String(seat) },
    element("h2", {}, element("bdi", { title: name }, name), caption(handSize(holding)), tag && tagView(tag)),
    element("div", { class: "holding" }, handView(holding, seat, options), ...melds),
  );
  view.classList.toggle("left", Boolean(holding.left));
  view.classList.toggle("at-fault", tag?.tone === "bad");
  return view;
}

/** @param {"stock" | "under"} place @param {string} label @param {HTMLElement} card @param {string} text @param {TableOptions} options */
function pile(place, label, card, text, options) {
  const title = element("span", { class: "title" }, place === "stock" ? "Stock" : "Under");
  const view = bundle({ place }, label, options, title, fan([card]), caption(text));
  view.classList.add("pile", place);
  return view;
}

/** @param {Table} table @param {TableOptions} options */
function stockView({ stock }, options) {
  if (stock === null) return pile("stock", "Stock, not counted", cardBack("?"), "", options);
  const card = stock > 0 ? cardBack() : vacancy();
  return pile("stock", `Stock, ${counted(stock, "card")}`, card, `${stock} left`, options);
}

/** @param {Table} table @param {TableOptions} options */
function underView({ under, stock }, options) {
  if (under) return pile("under", `Under card, ${faceLabel(under)}`, cardFace(under), "", options);
  // Nothing lies hidden beneath an empty stock.
  if (stock === 0) return pile("under", "Under card, drawn", vacancy(), "drawn", options);
  return pile("under", "Under card, face down", cardBack(), "", options);
}

/** Cards are numbered from the top, because a take is written as a count. @param {Table} table @param {TableOptions} options */
function lineView({ line }, options) {
  const cards = line.map((face, index) => {
    const depth = line.length - index;
    const card = cardAt(face, { place: "line", index, depth }, options);
    card.setAttribute("aria-label", `${faceLabel(face)}, ${depth === 1 ? "on top" : `${depth} deep`}`);
    card.append(element("span", { class: "depth" }, depth === 1 ? "top" : String(depth)));
    return card;
  });
  const row = fan(cards.length > 0 ? cards : [vacancy()]);
  const isLong = line.length > SHORT_LINE[row.classList.contains("spread") ? "spread" : "fanned"];
  return element(
    "div",
    { class: isLong ? "line long" : "line", role: "group", "aria-label": "Discard line, oldest first" },
    element("span", { class: "title" }, "Line ", caption(counted(line.length, "card"))),
    row,
  );
}

/**
 * Where there is room for two seats abreast, they go clockwise: one or two beyond the line, and the rest on this side.
 * @param {HTMLElement[]} seats
 */
function seatClockwise(seats) {
  const far = seats.length > 3 ? 2 : 1;
  const near = seats.length - far;
  seats.forEach((seat, index) => {
    const [fromRight, fromLeft] = [index - far, seats.length - 1 - index];
    const order = index < far ? -1 : 1 + Math.min(2 * fromLeft, 2 * fromRight + 1);
    seat.style.setProperty("--order", String(order));
    seat.classList.toggle("alone", index < far ? far === 1 : near % 2 === 1 && order === near);
  });
}

/**
 * Scrolls to the mover's seat. The stock and the line stay in sight too, if there is room for both.
 * @param {Element} root where a table has been drawn
 */
export function keepInView(root) {
  const middle = root.querySelector(".middle");
  if (!(middle instanceof HTMLElement)) return;
  const seat = root.querySelector(".seat.active");
  const { top, bottom } = viewportOf(middle);
  const fits = middle.offsetHeight + (seat?.getBoundingClientRect().height ?? 0) + 2 * CLEARANCE <= bottom - top;
  middle.classList.toggle("pinned", fits && seat !== null);
  if (!seat) return;
  const isBeyond = Number(getComputedStyle(seat).order) < 0;
  const covered = CLEARANCE + (fits ? middle.offsetHeight : 0);
  reveal(seat, isBeyond ? { above: CLEARANCE, below: covered } : { above: covered, below: CLEARANCE });
}

/**
 * Draws a table in place of whatever `root` holds. Call it again after any change: the keyboard keeps its place.
 * @param {Element} root @param {Table} table @param {TableOptions} [options]
 */
export function drawTable(root, table, options = {}) {
  const focused = root.querySelector("[data-spot]:focus")?.getAttribute("data-spot");
  const mover = options.mover === undefined ? table.next : options.mover;
  const seats = table.seats.map((_, seat) => seatView(table, seat, options));
  seats.forEach((view, seat) => view.classList.toggle("active", seat === mover));
  seatClockwise(seats);
  const piles = [stockView(table, options), underView(table, options)];
  const middle = element("div", { class: "middle" }, ...piles, lineView(table, options));
  const cloth = element("div", { class: seats.length > 4 ? "cloth crowded" : "cloth" }, middle, ...seats);
  fill(root, element("section", { class: "felt", "aria-label": "Card table" }, cloth));
  if (focused) {
    // A card that was played is gone, and its neighbour is the nearest place.
    const row = focused.replace(/\d+$/, "");
    const buttons = [...cloth.querySelectorAll("button")];
    const same = buttons.find((button) => button.dataset.spot === focused);
    (same ?? buttons.filter((button) => button.dataset.spot?.startsWith(row)).pop())?.focus({ preventScroll: true });
  }
  if (options.keepInView) keepInView(root);
}
