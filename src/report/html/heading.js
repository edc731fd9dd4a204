// The top of a replay: what it is, its verdict and warnings, and a match's games.
import { counted, element } from "./dom.js";
import { asSentence } from "./prose.js";
import { faultPlace, fullStepName, warningPlace } from "./steps.js";

/**
 * @typedef {import("./replay.js").Viewer} Viewer
 * @typedef {import("./steps.js").Replay} Replay
 */

/** The number of a game that was picked out of its match. @param {Replay} replay */
export function pickedGame({ match, games }) {
  return match === null && games.length === 1 ? games[0].number : null;
}

/** @param {Replay} replay */
function verdictView({ verdict, certain, rulings }) {
  const [tone, text] = verdict !== "legal" ? ["bad", "✗ Illegal"] : certain ? ["good", "✓ Legal"] : ["doubt", "Legal (not certain)"];
  return element("span", { class: `verdict tag ${tone}` }, text, rulings > 0 && `, with ${counted(rulings, "ruling")}`);
}

/** @param {Viewer} viewer */
function warningsView({ replay, prose, link }) {
  const { warnings, more_warnings, players } = replay;
  const items = warnings.map((warning) => {
    const place = warningPlace(replay, warning);
    const message = prose(asSentence(warning.message, players));
    return element("li", {}, link(place, fullStepName(replay, place)), " ", message);
  });
  const title = counted(warnings.length + more_warnings, "warning");
  const why = replay.certain || replay.verdict !== "legal" ? "" : "Why not certain? ";
  return element(
    "details",
    { class: "warnings notice doubt" },
    element("summary", {}, why + title),
    element("ul", {}, ...items, more_warnings > 0 && element("li", {}, `And ${more_warnings} more of the same kinds.`)),
  );
}

/** @param {Replay} replay */
export function winsView({ match, players }) {
  if (!match) return null;
  const items = match.wins.map((wins, seat) => {
    const claimed = match.claimed[seat] > 0 && ` (${match.claimed[seat]} as claimed)`;
    return element("li", {}, element("bdi", {}, players[seat]), " ", element("b", {}, String(wins)), claimed);
  });
  return element("ul", { class: "wins", "aria-label": "Games won" }, ...items);
}

/** @param {Viewer} viewer */
function chooserView({ replay, go }) {
  const chooser = element("select", { class: "button", "aria-label": "Game" });
  for (const { number, summary } of replay.games) chooser.add(new Option(`Game ${number} · ${summary}`, String(number)));
  chooser.addEventListener("change", () => go({ game: replay.games[chooser.selectedIndex], index: 0 }));
  return chooser;
}

/** @param {Viewer} viewer */
function faultButton({ replay, go }) {
  const place = faultPlace(replay);
  if (!place) return null;
  const text = replay.faults[0].turn ? "Go to the illegal turn" : "Go to the fault";
  const button = element("button", { type: "button", class: "button bad to-fault" }, text);
  button.addEventListener("click", () => go(place));
  return button;
}

/** @param {Viewer} viewer @param {"h1" | "h2"} level */
export function headingPart(viewer, level) {
  const { replay, prose } = viewer;
  const picked = pickedGame(replay);
  const chooser = replay.match || replay.games.length > 1 ? chooserView(viewer) : null;
  const view = element(
    "header",
    { class: "replay-heading" },
    element(
      "div",
      { class: "name" },
      element(level, {}, element("bdi", {}, replay.title), picked !== null && `, game ${picked}`),
      verdictView(replay),
      element("span", { class: "muted" }, ...[...replay.occasion, replay.rules].map((part) => element("bdi", {}, part))),
    ),
    element("div", { class: "outcome" }, element("p", { class: "summary" }, prose(replay.summary)), faultButton(viewer)),
    replay.warnings.length > 0 && warningsView(viewer),
    chooser && element("div", { class: "match" }, chooser, winsView(replay)),
  );
  /** @param {import("./steps.js").Place} place */
  const show = ({ game }) => {
    if (chooser) chooser.selectedIndex = replay.games.indexOf(game);
  };
  return { view, show };
}
