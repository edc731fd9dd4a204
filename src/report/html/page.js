// @ts-check
// Shows the states that the engine computed. No rule of the game belongs here.
// Text from the record reaches the page only as text nodes, never as markup.
"use strict";

/**
 * @typedef {{card: string, wild?: boolean, stands_for?: string, moved?: boolean}} Face
 * @typedef {{cards: Face[], opener: boolean}} Meld
 * @typedef {{hand: Face[], hidden: number | null, melds: Meld[]}} Seat
 * @typedef {{next: number | null, seats: Seat[], line: Face[], stock: number | null, under: Face | null}} Table
 * @typedef {{code: string, rule: string | null, gist: string | null, message: string, help: string | null,
 *   notes: string[]}} Fault
 * @typedef {{melds: {cards: string, points: number}[], hand: string, hand_points: number, total: number}} Score
 * @typedef {{kind: "start" | "turn" | "showdown" | "fault" | "end", turn: number | null, player: number | null,
 *   text: string, notes: string[], table: Table | null, faults: Fault[], scores: Score[] | null,
 *   winners: number[]}} Step
 * @typedef {{number: number, summary: string, steps: Step[]}} Game
 * @typedef {{title: string, rules: string, players: string[], verdict: "legal" | "illegal", summary: string,
 *   wins: number[] | null, games: Game[]}} Replay
 * @typedef {{game: Game, index: number}} Place
 * @typedef {Node | string | null | false} Child
 */

/** @type {Replay} */
const replay = JSON.parse(byId("replay").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const chooser = /** @type {HTMLSelectElement} */ (byId("game"));
const shapes = /** @type {HTMLTemplateElement} */ (byId("shapes")).content;
const isMatch = replay.wins !== null || replay.games.length > 1;
const namePattern = foreignNamePattern();

/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack" };

/** The step on show. @type {Place} */
let current;

// Elements and text

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Drops the `null` and `false` that stand for parts left out. @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Child[]} children */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

/** @param {string} id @param {Child[]} children */
function fill(id, ...children) {
  byId(id).replaceChildren(...present(children));
}

/** @param {number} seat */
function playerName(seat) {
  return element("bdi", {}, replay.players[seat]);
}

/** Matches the names that could be right-to-left, longest first. */
function foreignNamePattern() {
  const names = replay.players
    .filter((name) => /[^ -~]/.test(name))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return names.length > 0 ? new RegExp(`(${names.join("|")})`) : null;
}

/** Isolates the names in a sentence: a right-to-left one would reorder the numbers beside it. @param {string} text */
function sentence(text) {
  const parts = namePattern ? text.split(namePattern) : [text];
  return element("span", {}, ...parts.map((part, i) => (i % 2 ? element("bdi", {}, part) : part)));
}

/** @param {number} count */
function cardCount(count) {
  return count === 1 ? "1 card" : `${count} cards`;
}

/** @param {number} points */
function signed(points) {
  return points < 0 ? `−${-points}` : String(points);
}

// Cards

/** A joker has no suit, so it serves as its own. @param {string} card */
function rankAndSuit(card) {
  return card === "JK" ? { rank: card, suit: card } : { rank: card.slice(0, -1), suit: card.slice(-1) };
}

/** @param {string} card */
function cardName(card) {
  const { rank, suit } = rankAndSuit(card);
  return card === "JK" ? "joker" : `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
}

/** @param {string} suit */
function shape(suit) {
  return shapes.querySelector(`[data-shape="${suit}"]`)?.cloneNode(true) ?? suit;
}

/** A card the size of a word. @param {string} card */
function shortCard(card) {
  const { rank, suit } = rankAndSuit(card);
  if (!(suit in SUITS)) return card;
  return element("span", { class: "short", role: "img", "aria-label": cardName(card) }, rank, shape(suit));
}

/** @param {string} cards such as "7D 8D JK=9D" */
function shortCards(cards) {
  return cards.split(/([ =])/).map(shortCard);
}

/** @param {Face} face */
function faceLabel(face) {
  const meaning = face.stands_for && `stands for ${cardName(face.stands_for)}`;
  return [cardName(face.card), face.wild && "wild", meaning, face.moved && "just moved"].filter(Boolean).join(", ");
}

/** @param {Face} face */
function faceUp(face) {
  const { rank, suit } = rankAndSuit(face.card);
  const label = faceLabel(face);
  const card = element(
    "span",
    { class: "card", role: "img", "aria-label": label, title: label, "data-card": face.card },
    element("span", { class: "rank" }, rank),
    shape(suit),
    face.wild && element("span", { class: "star" }, "★"),
    face.stands_for && element("span", { class: "stands-for" }, "=", shortCard(face.stands_for)),
  );
  card.classList.toggle("red", suit === "H" || suit === "D");
  card.classList.toggle("joker", face.card === "JK");
  card.classList.toggle("wild", Boolean(face.wild));
  card.classList.toggle("labelled", Boolean(face.stands_for));
  card.classList.toggle("moved", Boolean(face.moved));
  return card;
}

/** Silent to a screen reader: the caption beside it says how many there are. */
function faceDown(mark = "") {
  return element("span", { class: "card back", "aria-hidden": "true" }, mark);
}

function vacancy() {
  return element("span", { class: "card vacant", "aria-hidden": "true" });
}

/** @param {Child[]} cards */
function fan(...cards) {
  return element("div", { class: "cards" }, ...cards);
}

/** @param {string} text */
function caption(text) {
  return element("div", { class: "caption" }, text);
}

// The table

/** @param {Seat} seat */
function handSize({ hand, hidden }) {
  if (hidden === null) return "hand of unknown size";
  const size = cardCount(hand.length + hidden);
  if (hidden === 0) return size;
  return hand.length > 0 ? `${size}, ${hidden} face down` : `${size} face down`;
}

/** @param {Seat} seat */
function handView({ hand, hidden }) {
  const backs = hidden === null ? [faceDown("?")] : Array.from({ length: hidden }, () => faceDown());
  const cards = [...hand.map(faceUp), ...backs];
  const row = cards.length > 0 ? fan(...cards) : fan(vacancy());
  return element("div", { class: "hand", role: "group", "aria-label": "Hand" }, row);
}

/** @param {Meld} meld @param {number} index */
function meldView(meld, index) {
  const label = `Meld ${index + 1}${meld.opener ? ", opener" : ""}`;
  const cards = fan(...meld.cards.map(faceUp));
  return element("div", { class: "meld", role: "group", "aria-label": label }, cards, caption(label));
}

/** @param {string} text */
function tag(text, style = "") {
  return element("span", { class: `tag ${style}` }, text);
}

/** @param {Step} step @param {number} seat */
function seatTag(step, seat) {
  if (step.winners.includes(seat)) return tag("Winner", "strong");
  if (step.player === seat && step.kind === "fault") return tag("✗ Illegal", "bad");
  if (step.player === seat && (step.kind === "turn" || step.kind === "showdown")) return tag("Just played", "strong");
  return step.table?.next === seat && tag("To play");
}

/** @param {Step} step @param {Seat} seat @param {number} index */
function seatView(step, seat, index) {
  const melds = seat.melds.length > 0 && element("div", { class: "melds" }, ...seat.melds.map(meldView));
  const view = element(
    "section",
    { class: "seat", "aria-label": replay.players[index], "data-seat": String(index) },
    element("h2", {}, playerName(index), element("span", { class: "caption" }, handSize(seat)), seatTag(step, index)),
    element("div", { class: "holding" }, handView(seat), melds),
  );
  view.classList.toggle("active", step.player === index || step.winners.includes(index));
  view.classList.toggle("at-fault", step.player === index && step.kind === "fault");
  return view;
}

/** @param {string} id @param {string} title @param {Node} card @param {string} text */
function pile(id, title, card, text) {
  return element("div", { id, class: "pile" }, element("h2", {}, title), fan(card), caption(text));
}

/** @param {Table} table */
function stockView({ stock }) {
  if (stock === null) return pile("stock", "Stock", faceDown("?"), "not counted");
  return pile("stock", "Stock", stock > 0 ? faceDown() : vacancy(), cardCount(stock));
}

/** @param {Table} table */
function underView({ under, stock }) {
  if (under) return pile("under", "Under card", faceUp(under), "face up");
  // Nothing lies hidden beneath an empty stock.
  if (stock === 0) return pile("under", "Under card", vacancy(), "drawn");
  return pile("under", "Under card", faceDown(), "face down");
}

/** Cards are numbered from the top, because a take is written as a count. @param {Table} table */
function lineView({ line }) {
  const cards = line.map((face, index) => {
    const depth = line.length - index;
    const card = faceUp(face);
    card.append(element("span", { class: "depth" }, depth === 1 ? "top" : String(depth)));
    return card;
  });
  const size = element("span", { class: "caption" }, `${cardCount(line.length)}, oldest first`);
  const row = cards.length > 0 ? fan(...cards) : fan(vacancy());
  return element("div", { id: "line" }, element("h2", {}, "Discard line ", size), row);
}

/** @param {Step} step */
function drawTable(step) {
  const { table } = step;
  if (!table) return fill("table", element("p", { class: "empty" }, "These cards cannot be laid out on a table."));
  const seats = table.seats.map((seat, index) => seatView(step, seat, index));
  const above = seats.length > 3 ? 2 : 1;
  fill(
    "table",
    step.kind === "fault" && element("p", { class: "banner" }, "✗ The table as it stood before the fault"),
    element("div", { class: "seats" }, ...seats.slice(0, above)),
    element("div", { class: "middle" }, stockView(table), underView(table), lineView(table)),
    element("div", { class: "seats" }, ...seats.slice(above)),
  );
}

// Faults, notes and scores

/** @param {Fault} fault */
function faultView({ code, rule, gist, message, help, notes }) {
  return element(
    "section",
    { class: "panel fault" },
    element("h2", {}, rule ? `✗ Rule ${rule}: ` : "✗ ", element("code", {}, code)),
    element("p", {}, sentence(message)),
    ...notes.map((note) => element("p", { class: "muted" }, sentence(note))),
    gist && element("div", {}, element("h3", {}, "The rule"), gist),
    help && element("div", { class: "help" }, element("h3", {}, "Instead"), sentence(help)),
  );
}

/** @param {string[]} notes */
function notesView(notes) {
  const paragraphs = notes.map((note) => element("p", { class: "note", dir: "auto" }, note));
  return element("section", { class: "panel" }, element("h2", {}, "Noted in the record"), ...paragraphs);
}

/** @param {Child[]} what @param {number} points */
function scoreRow(what, points) {
  return element("tr", {}, element("td", {}, ...what), element("td", {}, signed(points)));
}

/** @param {Score} score @param {number} seat @param {boolean} won */
function scoreView(score, seat, won) {
  const name = element("th", { scope: "rowgroup" }, playerName(seat), " ", won && tag("Winner", "strong"));
  return element(
    "tbody",
    {},
    element("tr", {}, name, element("td", { class: "total" }, signed(score.total))),
    ...score.melds.map((meld) => scoreRow(shortCards(meld.cards), meld.points)),
    score.hand && scoreRow(["In hand: ", ...shortCards(score.hand)], -score.hand_points),
  );
}

/** @param {Score[]} scores @param {number[]} winners */
function scoresView(scores, winners) {
  const groups = scores.map((score, seat) => scoreView(score, seat, winners.includes(seat)));
  const table = element("table", { "aria-label": "Scores" }, ...groups);
  return element("section", { id: "scores", class: "panel" }, element("h2", {}, "Scores"), table);
}

/** @param {Step} step */
function drawDetails({ faults, notes, scores, winners }) {
  fill("details", ...faults.map(faultView), notes.length > 0 && notesView(notes), scores && scoresView(scores, winners));
}

// Links: #turn=8, #showdown=1, #end or #fault, after game=2& in a match

/** @param {Step} step */
function stepName({ kind, turn }) {
  if (kind === "fault") return turn ? `✗ Turn ${turn}, illegal` : "✗ Fault";
  return { start: "Start", turn: `Turn ${turn}`, showdown: "Showdown", end: "End" }[kind];
}

/** @param {Game} game */
function showdowns(game) {
  return game.steps.filter((step) => step.kind === "showdown");
}

/** @param {Game} game @param {Step} step */
function stepKey(game, step) {
  if (step.kind === "showdown") return `showdown=${showdowns(game).indexOf(step) + 1}`;
  // A fault may cite a turn that already has a step, and the number then belongs to that step.
  const ownsNumber = step.turn !== null && game.steps.find(({ turn }) => turn === step.turn) === step;
  return ownsNumber ? `turn=${step.turn}` : step.kind;
}

/** @param {Place} place */
function hashOf({ game, index }) {
  return `#${isMatch ? `game=${game.number}&` : ""}${stepKey(game, game.steps[index])}`;
}

/** @param {Game} game @param {URLSearchParams} query */
function stepOf(game, query) {
  if (query.has("turn")) return game.steps.find(({ turn }) => turn !== null && String(turn) === query.get("turn"));
  if (query.has("showdown")) return showdowns(game)[Number(query.get("showdown") || 1) - 1];
  return game.steps.find(({ kind }) => query.has(kind)) ?? (query.has("game") ? game.steps[0] : undefined);
}

/** @param {string} hash @returns {Place | null} null if it names no step */
function placeOf(hash) {
  const query = new URLSearchParams(hash.slice(1));
  if (query.has("fault") && !query.has("game")) return firstFault();
  const game = query.has("game") ? replay.games.find(({ number }) => String(number) === query.get("game")) : replay.games[0];
  const step = game && stepOf(game, query);
  return game && step ? { game, index: game.steps.indexOf(step) } : null;
}

/** @returns {Place | null} */
function firstFault() {
  for (const game of replay.games) {
    const index = game.steps.findIndex(({ kind }) => kind === "fault");
    if (index >= 0) return { game, index };
  }
  return null;
}

// Moving about

/** @param {Game} game */
function drawLog(game) {
  const entries = game.steps.map((step, index) => {
    const attributes = { href: hashOf({ game, index }), class: step.kind === "fault" ? "illegal" : "" };
    return element("li", {}, element("a", attributes, element("b", {}, stepName(step)), " ", sentence(step.text)));
  });
  fill("log", ...entries);
}

/** @param {number} index */
function markLog(index) {
  const log = byId("log");
  const link = log.querySelectorAll("a")[index];
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "step");
  // scrollIntoView would drag the whole page away from the table.
  log.scrollTop = link.offsetTop - (log.clientHeight - link.offsetHeight) / 2;
}

/** @param {Place} place */
function drawControls({ game, index }) {
  const step = game.steps[index];
  const last = game.steps.length - 1;
  fill("step-link", stepName(step));
  fill("step-text", sentence(step.text));
  byId("step-link").setAttribute("href", hashOf({ game, index }));
  byId("step-link").classList.toggle("illegal", step.kind === "fault");
  chooser.selectedIndex = replay.games.indexOf(game);
  slider.max = String(last);
  slider.value = String(index);
  slider.setAttribute("aria-valuetext", stepName(step));
  // A button that is really disabled would lose the keyboard's focus.
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", String(index === 0));
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(index === last));
}

/** @param {Place} place */
function show(place) {
  const step = place.game.steps[place.index];
  if (place.game !== current?.game) drawLog(place.game);
  current = place;
  drawTable(step);
  drawDetails(step);
  drawControls(place);
  markLog(place.index);
}

/** Shows a step and keeps the address in line, without filling the browser's history. @param {Place} place */
function go(place) {
  show(place);
  try {
    history.replaceState(null, "", hashOf(place));
  } catch {
    // Sandboxed previews refuse this, and Safari limits how often it is done. The step still shows.
  }
}

/** @param {number} index */
function goToStep(index) {
  if (index !== current.index && index in current.game.steps) go({ game: current.game, index });
}

const moves = {
  first: () => goToStep(0),
  previous: () => goToStep(current.index - 1),
  next: () => goToStep(current.index + 1),
  last: () => goToStep(current.game.steps.length - 1),
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = { Home: moves.first, ArrowLeft: moves.previous, ArrowRight: moves.next, End: moves.last };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const move = KEYS[event.key];
  // With a modifier these keys are the browser's own: Alt+Left goes back.
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  move();
}

function onHashChange() {
  const place = location.hash ? placeOf(location.hash) : { game: replay.games[0], index: 0 };
  if (place) show(place);
}

// Setting up

function drawHeading() {
  document.title = replay.title;
  fill("title", replay.title);
  fill("rules", replay.rules);
  fill("summary", sentence(replay.summary));
  fill("verdict", replay.verdict === "legal" ? "✓ Legal" : "✗ Illegal");
  byId("verdict").className = replay.verdict;
}

function drawMatch() {
  byId("match").hidden = !isMatch;
  chooser.hidden = replay.games.length === 0;
  for (const game of replay.games) chooser.add(new Option(`Game ${game.number}: ${game.summary}`, String(game.number)));
  const wins = replay.wins ?? [];
  fill("wins", ...wins.map((count, seat) => element("li", {}, playerName(seat), " ", element("b", {}, String(count)))));
}

function offerFault() {
  const place = firstFault();
  if (!place) return;
  const button = byId("to-fault");
  button.textContent = place.game.steps[place.index].turn ? "✗ Go to the illegal turn" : "✗ Go to the fault";
  button.hidden = false;
  button.addEventListener("click", () => {
    go(place);
    byId("details").scrollIntoView({ block: "nearest" });
  });
}

function listen() {
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  slider.addEventListener("input", () => goToStep(slider.valueAsNumber));
  chooser.addEventListener("change", () => go({ game: replay.games[chooser.selectedIndex], index: 0 }));
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", onHashChange);
}

function start() {
  drawHeading();
  drawMatch();
  if (replay.games.length === 0) {
    // A match may be written down before its first game.
    for (const part of document.querySelectorAll("main, footer")) part.remove();
    return;
  }
  offerFault();
  listen();
  show(placeOf(location.hash) ?? { game: replay.games[0], index: 0 });
}

start();
