// The ways to move through a replay: the buttons, the slider, the keys and the list of steps.
import { element, fill, icon } from "./dom.js";
import { endOf, neighbour, stepName, stepText } from "./steps.js";

/**
 * @typedef {import("./replay.js").Viewer} Viewer
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Replay} Replay
 * @typedef {{key: string, label: string, shape: string, to: (replay: Replay, from: Place) => Place | null}} Move
 */

/** @type {Move[]} */
const MOVES = [
  { key: "Home", label: "First step", shape: "M5 5h3v14H5zM19 5v14L9 12z", to: (_, { game, index }) => (index > 0 ? { game, index: 0 } : null) },
  { key: "ArrowLeft", label: "Previous step", shape: "M17 5v14L6 12z", to: (replay, from) => neighbour(replay, from, -1) },
  { key: "ArrowRight", label: "Next step", shape: "M7 5v14l11-7z", to: (replay, from) => neighbour(replay, from, 1) },
  { key: "End", label: "Last step", shape: "M16 5h3v14h-3zM5 5v14l10-7z", to: (_, { game, index }) => (index + 1 in game.steps ? endOf(game) : null) },
];

/** How many steps the list holds at once. A game may have 200,000. */
const LOG_PAGE = 200;

/** @param {Viewer} viewer @param {Move} move */
function makeMove({ replay, here, go }, { to }) {
  const place = to(replay, here());
  if (place) go(place);
}

/** @param {Viewer} viewer @param {KeyboardEvent} event */
export function stepByKey(viewer, event) {
  const move = MOVES.find(({ key }) => key === event.key);
  // With a modifier these keys are the browser's own: Alt+Left goes back.
  if (!move || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target instanceof Element && event.target.matches("input:not([type=range]), textarea, dialog *")) return;
  event.preventDefault();
  makeMove(viewer, move);
}

/** @param {Viewer} viewer */
export function controlsPart(viewer) {
  const { replay, here, go } = viewer;
  const buttons = MOVES.map((move) => {
    const button = element("button", { type: "button", class: "button", "aria-label": move.label }, icon(move.shape));
    button.addEventListener("click", () => makeMove(viewer, move));
    return button;
  });
  const [first, previous, next, last] = buttons;
  next.classList.add("primary");
  const onward = next.appendChild(element("span", {}));
  const slider = element("input", { type: "range", min: "0", "aria-label": "Step" });
  slider.addEventListener("input", () => go({ game: here().game, index: slider.valueAsNumber }));
  const view = element("div", { class: "controls", role: "group", "aria-label": "Replay controls" }, first, previous, slider, next, last);

  /** @param {Place} place */
  const show = (place) => {
    slider.max = String(place.game.steps.length - 1);
    slider.value = String(place.index);
    slider.setAttribute("aria-valuetext", stepName(replay, place));
    // A button that is really disabled would lose the keyboard's focus.
    MOVES.forEach(({ to }, at) => buttons[at].setAttribute("aria-disabled", String(to(replay, place) === null)));
    const following = neighbour(replay, place, 1)?.game ?? place.game;
    onward.textContent = following === place.game ? "" : `Game ${following.number}`;
    next.setAttribute("aria-label", following === place.game ? "Next step" : `Next step: game ${following.number}`);
  };
  return { view, show };
}

/** @param {Viewer} viewer */
export function logPart({ replay, prose, link }) {
  const list = element("ol", {});
  const view = element("nav", { class: "log", "aria-label": "Steps of this game" }, list);
  /** The first step that is listed. @type {Place | undefined} */
  let listed;
  /** @type {HTMLElement[]} */
  let entries = [];

  /** @param {Place} first */
  const relist = ({ game, index: from }) => {
    const hadFocus = view.contains(document.activeElement);
    entries = game.steps.slice(from, from + LOG_PAGE).map((step, at) => {
      const place = { game, index: from + at };
      const entry = link(place, element("b", {}, stepName(replay, place)), " ", prose(stepText(replay, step)));
      entry.classList.toggle("illegal", step.kind === "fault");
      entry.classList.toggle("ruled", step.kind === "ruling" || step.stands === true);
      return entry;
    });
    const earlier = from > 0 ? [link({ game, index: from - 1 }, "Earlier steps…")] : [];
    const later = from + LOG_PAGE in game.steps ? [link({ game, index: from + LOG_PAGE }, "Later steps…")] : [];
    fill(list, ...[...earlier, ...entries, ...later].map((entry) => element("li", {}, entry)));
    listed = { game, index: from };
    return hadFocus;
  };

  /** @param {Place} place */
  const show = ({ game, index }) => {
    const from = index - (index % LOG_PAGE);
    const lostFocus = (listed?.game !== game || listed.index !== from) && relist({ game, index: from });
    const entry = entries[index - from];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entry.setAttribute("aria-current", "step");
    if (lostFocus) entry.focus({ preventScroll: true });
    view.scrollTop = entry.offsetTop - (view.clientHeight - entry.offsetHeight) / 2;
  };
  return { view, show };
}
