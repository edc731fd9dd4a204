// A whole replay in one element, styled by table.css and replay.css.
import { chartPart } from "./chart.js";
import { commentaryPart } from "./commentary.js";
import { controlsPart, logPart, stepByKey } from "./controls.js";
import { element, fill, reveal } from "./dom.js";
import { headingPart } from "./heading.js";
import { hashOf, placeOf } from "./links.js";
import { proseFor } from "./prose.js";
import { tableAt } from "./steps.js";
import { drawTable, keepInView } from "./table.js";

/**
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Replay} Replay
 */

/**
 * What the parts of a replay share.
 * @typedef {object} Viewer
 * @property {Replay} replay
 * @property {boolean} hasAddress whether a step can be linked to from outside
 * @property {(text: string) => HTMLElement} prose
 * @property {() => Place} here
 * @property {(place: Place) => void} go
 * @property {(place: Place, ...label: (Node | string)[]) => HTMLElement} link
 */

/**
 * @typedef {object} ReplayOptions
 * @property {boolean} [hash] whether the address follows the step, and the step the address; true by default
 * @property {boolean} [keys] whether the arrow keys work anywhere in the page, or only within the replay; true by default
 * @property {string} [start] the first step to show if `hash` is off, as a link such as "#turn=4" or "#fault"
 * @property {(link: string) => void} [onStep] told of each step that the reader goes to, as such a link
 * @property {"h1" | "h2"} [heading] the title's element; h2 by default
 */

/** @param {Place} place @param {number} seat @returns {import("./table.js").Tag | null} */
function seatTag({ game, index }, seat) {
  const { kind, player, stands } = game.steps[index];
  if (game.doubles?.seat === seat) return { text: game.doubles.cards.length > 1 ? "Doubles" : "A double", tone: "bad" };
  if (kind === "end" && game.ending?.winners.includes(seat)) {
    return game.ending.claimed ? { text: "Claimed winner", tone: "doubt" } : { text: "Winner", tone: "strong" };
  }
  if (player !== seat) return null;
  if (kind === "ruling" || stands) return { text: stands ? "Foul stands" : "Ruling", tone: "doubt" };
  return kind === "fault" ? { text: "✗ Illegal", tone: "bad" } : { text: "Just played", tone: "strong" };
}

/** The seat that a step is about. At the start there is none, so that the heading stays in view. @param {Place} place */
function moverAt({ game, index }) {
  const { kind, player } = game.steps[index];
  if (kind === "start") return null;
  return game.doubles?.seat ?? (kind === "end" ? game.ending?.winners[0] : player) ?? null;
}

/** @param {Viewer} viewer */
function boardPart(viewer) {
  const { replay } = viewer;
  const chart = chartPart(viewer);
  const table = element("div", {});
  const legend = element(
    "p",
    { class: "legend muted" },
    element("span", {}, "A raised card has just moved"),
    element("span", {}, "★ is wild, and = says for what"),
    element("span", { class: "keys" }, ...["←", "→", "Home", "End"].map((key) => element("kbd", {}, key)), " to step"),
  );
  const view = element("div", { class: "board", role: "group", "aria-label": "The cards", tabindex: "0" }, table, legend, chart.view);
  /** @param {Place} place */
  const show = (place) => {
    const cards = tableAt(place);
    legend.hidden = cards === null;
    chart.show(place);
    if (!cards) return fill(table, element("div", { class: "felt" }, element("p", { class: "blank" }, place.game.blank)));
    drawTable(table, cards, { names: replay.players, mover: moverAt(place), tag: (seat) => seatTag(place, seat) });
  };
  return { view, show };
}

/** @param {string} hash */
function setAddress(hash) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Sandboxed previews refuse this, and Safari limits how often it is done. The step still shows.
  }
}

/**
 * Shows a replay in place of whatever `root` holds. It is as tall as `--replay-height`, by default the window.
 * @param {Element} root @param {Replay} replay what `replay_data` gives @param {ReplayOptions} [options]
 * @returns {() => void} takes it away again
 */
export function mountReplay(root, replay, { hash = true, keys = true, start = "", heading = "h2", onStep } = {}) {
  /** @type {Place} */
  let current = { game: replay.games[0], index: 0 };
  /** @type {Viewer} */
  const viewer = { replay, hasAddress: hash, prose: proseFor(replay.players), here: () => current, go, link };
  const [top, board, log] = [headingPart(viewer, heading), boardPart(viewer), logPart(viewer)];
  const [commentary, controls] = [commentaryPart(viewer), controlsPart(viewer)];
  const badLink = element("p", { class: "bad-link notice doubt", role: "alert", hidden: "" });
  const stage = element("div", { class: "stage" }, top.view, board.view, log.view);
  const dock = element("div", { class: "dock" }, badLink, commentary.view, controls.view);
  const view = element("div", { class: "replay" }, element("div", { class: "replay-layout" }, stage, dock));
  const hasRemarks = replay.warnings.length > 0 || replay.review || replay.games.some(({ steps }) => steps.some(({ notes }) => notes));

  /** @param {Place} place */
  function show(place) {
    current = place;
    badLink.hidden = true;
    // The commentary's height decides how much room the others have, so it comes first.
    for (const part of [commentary, controls, top, board, log]) part.show(place);
    if (place.index === 0) stage.scrollTop = board.view.scrollTop = 0;
    findMover();
  }

  function findMover() {
    // Room is left for the commentary at its tallest, so that the table lies the same with a note and without.
    const spare = parseFloat(getComputedStyle(commentary.view).maxHeight) - commentary.view.getBoundingClientRect().height;
    stage.style.scrollPaddingBottom = hasRemarks && spare > 0 ? `${spare}px` : "";
    if (current.game.table) keepInView(board.view);
    else reveal(board.view);
  }

  /** @param {Place} place */
  function go(place) {
    show(place);
    if (hash) setAddress(hashOf(replay, place));
    onStep?.(hashOf(replay, place));
  }

  /** @param {Place} place @param {(Node | string)[]} label */
  function link(place, ...label) {
    const made = hash
      ? element("a", { class: "link", href: hashOf(replay, place) }, ...label)
      : element("button", { class: "link", type: "button" }, ...label);
    made.addEventListener("click", (event) => {
      // With a modifier, a link opens elsewhere.
      if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey) && hash) return;
      event.preventDefault();
      go(place);
    });
    return made;
  }

  /** @param {string} address */
  function follow(address) {
    const found = placeOf(replay, address);
    if (typeof found !== "string") return show(found);
    show(current);
    fill(badLink, "The link ", element("code", {}, address.slice(0, 60)), ` leads to no step: ${found}.`);
    badLink.hidden = false;
    findMover();
  }

  const mounted = new AbortController();
  const { signal } = mounted;
  /** @param {Event} event */
  const onKey = (event) => event instanceof KeyboardEvent && stepByKey(viewer, event);
  (keys ? document : view).addEventListener("keydown", onKey, { signal });
  if (hash) window.addEventListener("hashchange", () => follow(location.hash), { signal });
  fill(root, view);
  follow(hash ? location.hash : start);
  const resized = new ResizeObserver(findMover);
  resized.observe(view);
  return () => {
    resized.disconnect();
    mounted.abort();
    view.remove();
  };
}
