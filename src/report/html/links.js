// Links to a step: #turn=8, #ruling=1, #showdown=1, #end or #fault, after game=2& in a match.
import { endOf, faultPlace, placeOfTurn, turnAt, turnsIn } from "./steps.js";

/**
 * @typedef {import("./steps.js").Game} Game
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Replay} Replay
 */

/** The kinds of step that are numbered among themselves. */
const COUNTED = ["ruling", "showdown"];

/** The indices of such steps. @param {Game} game @param {string} kind */
function stepsOfKind(game, kind) {
  return game.steps.flatMap((step, index) => (step.kind === kind ? [index] : []));
}

/** @param {Replay} replay @param {Place} place */
export function hashOf(replay, place) {
  const { game, index } = place;
  const { kind } = game.steps[index];
  const prefix = replay.match || replay.games.length > 1 ? `#game=${game.number}&` : "#";
  if (kind && COUNTED.includes(kind)) return `${prefix}${kind}=${stepsOfKind(game, kind).indexOf(index) + 1}`;
  const turn = turnAt(replay, place);
  return turn === null ? `${prefix}${kind}` : `${prefix}turn=${turn}`;
}

/** @param {string | null} text */
function wholeNumber(text) {
  return /^\d+$/.test(text ?? "") ? Number(text) : NaN;
}

/** @param {Replay} replay @param {Game} game @param {URLSearchParams} query @returns {Place | string} */
function placeInGame(replay, game, query) {
  const which = game.number === null ? "this game" : `game ${game.number}`;
  if (query.has("turn")) {
    const turn = wholeNumber(query.get("turn"));
    const place = placeOfTurn(game, turn);
    if (turnAt(replay, place) === turn) return place;
    const last = turnAt(replay, endOf(game)) ?? turnsIn(game);
    return last > 0 ? `the last turn of ${which} is ${last}` : `${which} has no turns`;
  }
  const kind = COUNTED.find((kind) => query.has(kind));
  if (kind) {
    const steps = stepsOfKind(game, kind);
    const index = steps[wholeNumber(query.get(kind) || "1") - 1];
    if (steps.length === 0) return `${which} has no ${kind}`;
    if (index !== undefined) return { game, index };
    return kind === "ruling" ? `${which} has no such ruling` : `the showdown of ${which} has no such step`;
  }
  if (query.has("fault")) return stepsOfKind(game, "fault").length === 0 ? `${which} has no fault` : endOf(game);
  if (query.has("end")) return { game, index: stepsOfKind(game, "end")[0] ?? endOf(game).index };
  const isStart = [...query.keys()].every((key) => key === "game" || key === "start");
  return isStart ? { game, index: 0 } : "a link to a step looks like #turn=4";
}

/** The step that a link names, or why there is none. @param {Replay} replay @param {string} hash @returns {Place | string} */
export function placeOf(replay, hash) {
  // A link at the end of a sentence is often pasted with its punctuation.
  const query = new URLSearchParams(hash.slice(1, 200).toLowerCase().replace(/[.,;:!?)\]]+$/, ""));
  const { games } = replay;
  if (!query.has("game")) return (query.has("fault") && faultPlace(replay)) || placeInGame(replay, games[0], query);
  const game = games.find(({ number }) => (number ?? 1) === wholeNumber(query.get("game")));
  if (game) return placeInGame(replay, game, query);
  return games.length > 1 ? `the games are 1 to ${games.length}` : `only game ${games[0].number ?? 1} is here`;
}
