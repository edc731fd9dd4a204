// Links to a step: #turn=8, #showdown=1, #end or #fault, after game=2& in a match.
import { endOf, faultPlace, turnAt } from "./steps.js";

/**
 * @typedef {import("./steps.js").Game} Game
 * @typedef {import("./steps.js").Place} Place
 * @typedef {import("./steps.js").Replay} Replay
 */

/** @param {Game} game @param {string} kind */
function firstOfKind(game, kind) {
  return game.steps.findIndex((step) => step.kind === kind);
}

/** @param {Replay} replay @param {Place} place */
export function hashOf(replay, place) {
  const { game, index } = place;
  const { kind } = game.steps[index];
  const prefix = replay.match || replay.games.length > 1 ? `#game=${game.number}&` : "#";
  if (kind === "showdown") return `${prefix}showdown=${index - firstOfKind(game, kind) + 1}`;
  return turnAt(replay, place) === index ? `${prefix}turn=${index}` : `${prefix}${kind}`;
}

/** @param {string | null} text */
function wholeNumber(text) {
  return /^\d+$/.test(text ?? "") ? Number(text) : NaN;
}

/** @param {Replay} replay @param {Game} game @param {URLSearchParams} query @returns {Place | string} */
function placeInGame(replay, game, query) {
  const which = game.number === null ? "this game" : `game ${game.number}`;
  if (query.has("turn")) {
    const place = { game, index: wholeNumber(query.get("turn")) };
    if (place.index in game.steps && turnAt(replay, place) === place.index) return place;
    let last = endOf(game).index;
    while (last > 0 && turnAt(replay, { game, index: last }) !== last) last--;
    return last > 0 ? `the last turn of ${which} is ${last}` : `${which} has no turns`;
  }
  if (query.has("showdown")) {
    const first = firstOfKind(game, "showdown");
    const index = first + wholeNumber(query.get("showdown") || "1") - 1;
    if (first < 0) return `${which} has no showdown`;
    return game.steps[index]?.kind === "showdown" ? { game, index } : `the showdown of ${which} has no such step`;
  }
  if (query.has("fault")) return firstOfKind(game, "fault") < 0 ? `${which} has no fault` : endOf(game);
  if (query.has("end")) return firstOfKind(game, "end") < 0 ? endOf(game) : { game, index: firstOfKind(game, "end") };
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
