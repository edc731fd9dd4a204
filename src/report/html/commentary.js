// All that is said about one step: what happened, its faults, warnings and notes, and the result.
import { element, fill } from "./dom.js";
import { winsView } from "./heading.js";
import { asSentence } from "./prose.js";
import { fullStepName, neighbour, placeOfTurn, reviewOf, stepText, warningPlace } from "./steps.js";
import { tagView } from "./table.js";

/**
 * @typedef {import("./replay.js").Viewer} Viewer
 * @typedef {import("./steps.js").Ending} Ending
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Remark} Remark
 * @typedef {import("./steps.js").Score} Score
 */

/** The grades that find fault with a decision. @type {Record<string, string>} */
export const FAULTED = { inaccuracy: "An inaccuracy", mistake: "A mistake", blunder: "A blunder" };

/** @param {Viewer} viewer @param {string} text */
function paragraph({ replay, prose }, text) {
  return element("p", {}, prose(asSentence(text, replay.players)));
}

/** @param {Viewer} viewer @param {Remark} fault */
function faultView(viewer, { code, rule, message, turn }) {
  const later = turn !== null && turn !== viewer.replay.faults[0].turn && ` at turn ${turn}`;
  const title = element("h3", {}, rule ? `Against rule ${rule}` : "Against the rules", later, " ", element("code", {}, code));
  return element("div", { class: "fault notice bad" }, title, paragraph(viewer, message));
}

/**
 * What is wrong and what would be right come first, since a phone has room for little more.
 * @param {Viewer} viewer @param {Place} place
 */
function faultViews(viewer, { game }) {
  const { faults } = viewer.replay;
  const { instead } = faults[0];
  const [first, ...others] = faults.map((fault) => faultView(viewer, fault));
  const rules = new Set(faults.flatMap(({ rule, gist }) => (gist ? [`Rule ${rule}: ${gist}`] : [])));
  const notes = new Set(faults.flatMap(({ notes }) => notes));
  const unplayed = game.table && !game.ending ? ["The table shows the cards as they lay before this"] : [];
  const more = [...rules, ...notes, ...unplayed].map((text) => paragraph(viewer, text));
  return [
    first,
    instead && element("div", { class: "instead notice good" }, element("h3", {}, "A legal play"), paragraph(viewer, instead)),
    ...others,
    more.length > 0 && element("div", { class: "reasons muted" }, ...more),
  ];
}

/** @param {Viewer} viewer @param {Remark} warning */
function warningView(viewer, { rule, message, notes }) {
  const title = element("h3", {}, rule ? `Warning (rule ${rule})` : "Warning");
  return element("div", { class: "warning notice doubt" }, title, ...[message, ...notes].map((text) => paragraph(viewer, text)));
}

/** @param {number} points */
function signed(points) {
  return points < 0 ? `−${-points}` : String(points);
}

/** The totals, and under them how each adds up. @param {Viewer} viewer @param {(Score | null)[]} bySeat @param {number[]} winners */
function scoresView({ replay, prose }, bySeat, winners) {
  const scores = bySeat.flatMap((score, seat) => (score ? { ...score, seat } : []));
  /** @param {number} seat */
  const name = (seat) => element("bdi", {}, replay.players[seat]);
  const totals = scores.map(({ total, seat }) => {
    const tag = winners.includes(seat) && tagView({ text: "Winner", tone: "strong" });
    return element("li", {}, name(seat), " ", tag, " ", element("b", { class: "total" }, signed(total)));
  });
  /** @param {string} cards @param {number} points */
  const row = (cards, points) => element("tr", {}, element("td", {}, prose(cards)), element("td", {}, signed(points)));
  const sums = scores.map(({ melds, hand, hand_points, penalty, total, seat }) =>
    element(
      "tbody",
      {},
      element("tr", {}, element("th", { scope: "rowgroup" }, name(seat)), element("td", {}, signed(total))),
      ...melds.map(({ cards, points }) => row(cards, points)),
      hand && row(`In hand: ${hand}`, -hand_points),
      penalty > 0 && row("Penalty", -penalty),
    ),
  );
  return element(
    "div",
    { class: "scores" },
    element("ul", { "aria-label": "Scores" }, ...totals),
    element("details", {}, element("summary", {}, "How the scores add up"), element("table", {}, ...sums)),
  );
}

/** What each player may have scored, where hands stayed hidden. @param {Viewer} viewer @param {([number, number] | null)[]} ranges */
function rangesView({ replay }, ranges) {
  const items = ranges.map((range, seat) => {
    const total = range && [...new Set(range)].map(signed).join(" to ");
    return total && element("li", {}, element("bdi", {}, replay.players[seat]), " ", element("b", { class: "total" }, total));
  });
  return element("div", { class: "scores" }, element("p", { class: "muted" }, "The possible scores"), element("ul", {}, ...items));
}

/** What the review says of a step. @param {Viewer} viewer @param {Place} place */
function reviewViews(viewer, { game, index }) {
  const { findings, decisions } = reviewOf(viewer.replay, game);
  /** @param {string} title @param {import("./steps.js").Finding} finding */
  const view = (title, { turn, message }) =>
    placeOfTurn(game, turn).index === index &&
    element("div", { class: "finding notice doubt" }, element("h3", {}, title), paragraph(viewer, message));
  return [
    ...findings.map((finding) => view("A missed chance", finding)),
    ...decisions.map((decision) => decision.grade in FAULTED && view(FAULTED[decision.grade], decision)),
  ];
}

/** @param {Viewer} viewer */
function standingView({ replay, prose }) {
  if (!replay.match) return null;
  const tone = replay.certain ? "good" : "doubt";
  return element("div", { class: `standing notice ${tone}` }, element("p", {}, prose(replay.match.text)), winsView(replay));
}

/** @param {Viewer} viewer @param {Place} place */
function resultViews(viewer, place) {
  const { replay } = viewer;
  const { game, index } = place;
  const isLastStep = index === game.steps.length - 1;
  const ending = game.steps[index].kind === "end" ? game.ending : undefined;
  const isOver = isLastStep && neighbour(replay, place, 1) === null && replay.verdict === "legal";
  return [
    isOver && standingView(viewer),
    ending?.scores ? scoresView(viewer, ending.scores, ending.winners) : ending?.ranges && rangesView(viewer, ending.ranges),
  ];
}

/** @param {Viewer} viewer */
export function commentaryPart(viewer) {
  const { replay, prose, link, hasAddress } = viewer;
  const warnings = replay.warnings.map((warning) => ({ warning, ...warningPlace(replay, warning) }));
  // It can be scrolled, so the keyboard must be able to reach it.
  const view = element("div", { class: "commentary", role: "status", "aria-label": "This step", tabindex: "0" });
  /** @param {Place} place */
  const show = (place) => {
    const step = place.game.steps[place.index];
    const { kind, notes = [] } = step;
    const title = fullStepName(replay, place);
    const name = hasAddress ? link(place, title) : element("b", {}, title);
    name.classList.add("step-link");
    name.classList.toggle("illegal", kind === "fault");
    if (view.contains(document.activeElement)) view.focus();
    view.classList.toggle("final", kind === "fault" || kind === "end");
    const here = warnings.filter(({ game, index }) => game === place.game && index === place.index);
    fill(
      view,
      element("p", { class: "told" }, name, " ", prose(stepText(replay, step))),
      ...(kind === "fault" ? faultViews(viewer, place) : []),
      ...resultViews(viewer, place),
      ...reviewViews(viewer, place),
      ...notes.map((note) => element("p", { class: "note notice", dir: "auto" }, note)),
      ...here.map(({ warning }) => warningView(viewer, warning)),
    );
    view.scrollTop = 0;
  };
  return { view, show };
}
