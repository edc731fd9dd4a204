// Each player's chance of winning through a game, as a chart. The chances are the review's.
import { drawing, element, fill } from "./dom.js";
import { placeOfTurn, reviewOf } from "./steps.js";

/**
 * @typedef {import("./steps.js").Game} Game
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Replay} Replay
 */

/** The plot's own units. It is stretched to fit. */
const PLOT = 100;

/** @param {number} chance */
export function percent(chance) {
  return `${Math.round(chance * 100)}%`;
}

/**
 * The chart of one game, if the review has its chances. `show` marks a step, and gives the chances there.
 * @param {Replay} replay @param {Game} game @param {(place: Place) => void} onPlace called when the chart is tapped
 */
export function chancesChart(replay, game, onPlace) {
  const { chances, decisions } = reviewOf(replay, game);
  const points = chances.map((point) => ({ ...point, place: placeOfTurn(game, point.turn) }));
  const last = points.at(-1);
  if (!last?.turn) return null;
  /** @param {number} turn */
  const x = (turn) => (PLOT * turn) / last.turn;
  /** @param {string} d @param {string} look */
  const path = (d, look) => drawing("path", { d, class: look });
  const lines = replay.players.map((_, seat) =>
    path(`M${points.map((point) => `${x(point.turn)} ${PLOT * (1 - point.chances[seat])}`).join("L")}`, `seat-${seat}`),
  );
  const faults = decisions.flatMap(({ mattered, turn, player }) => {
    const point = points.find((point) => point.turn === turn);
    const chance = mattered ? point?.chances[replay.players.indexOf(player)] : undefined;
    return point && chance !== undefined ? [path(`M${x(point.turn)} ${PLOT * (1 - chance)}h.001`, "mattered")] : [];
  });
  const marker = path("", "marker");
  const label = `Each player’s chance of winning, from the deal to turn ${last.turn}`;
  const plot = drawing("svg", { viewBox: `0 0 ${PLOT} ${PLOT}`, preserveAspectRatio: "none", role: "img", "aria-label": label });
  plot.append(path(`M0 0h${PLOT}M0 ${PLOT / 2}h${PLOT}M0 ${PLOT}h${PLOT}`, "grid"), marker, ...lines, ...faults);
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const turn = ((clientX - left) / width) * last.turn;
    onPlace((points.find((point) => point.turn >= turn - 0.5) ?? last).place);
  });

  const key = element("ul", {});
  /** @param {string} look @param {string[]} marks */
  const axis = (look, ...marks) => element("div", { class: look, "aria-hidden": "true" }, ...marks.map((mark) => element("span", {}, mark)));
  const note = faults.length > 0 ? "estimated; a dot is a decision that mattered" : "estimated";
  const caption = element("figcaption", {}, element("b", {}, "Chance of winning "), element("span", { class: "muted" }, note), key);
  const view = element("figure", { class: "chances" }, caption, axis("up", "100%", "50%", "0"), plot, axis("along", "The deal", `Turn ${last.turn}`));

  /** @param {number} [index] */
  const show = (index) => {
    const point = index === undefined ? undefined : points.findLast(({ place }) => place.index <= index);
    marker.setAttribute("d", point ? `M${x(point.turn)} 0v${PLOT}` : "");
    /** @param {string} name @param {number} seat */
    const entry = (name, seat) =>
      element("li", { class: `seat-${seat}` }, element("bdi", {}, name), " ", point && element("b", {}, percent(point.chances[seat])));
    fill(key, ...replay.players.map(entry));
  };
  show();
  return { view, show };
}

/** @param {import("./replay.js").Viewer} viewer */
export function chartPart({ replay, go }) {
  const view = element("div", {});
  /** @type {{game: Game, chart: ReturnType<typeof chancesChart>} | undefined} */
  let drawn;
  /** @param {Place} place */
  const show = ({ game, index }) => {
    if (drawn?.game !== game) {
      drawn = { game, chart: chancesChart(replay, game, go) };
      fill(view, drawn.chart?.view);
    }
    drawn.chart?.show(index);
  };
  return { view, show };
}
