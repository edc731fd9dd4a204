// What `replay_data` gives, and the table at any step, put together from what each step changes.

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./table.js").Face} Face
 * @typedef {import("./table.js").Seat} Seat
 * @typedef {{hand?: string, hidden?: number | null, melds?: [string, boolean][], left?: Seat["left"]}} SeatChange
 * @typedef {{seats?: Record<string, SeatChange>, line?: [number, number, string], stock?: number,
 *   next?: number | null}} Change
 * @typedef {Change & {kind?: "start" | "ruling" | "showdown" | "fault" | "end", player?: number, text?: string,
 *   did?: string, notes?: string[], stands?: boolean}} Step One with no kind is a turn.
 * @typedef {{code: string, rule: string | null, game: number | null, turn: number | null, message: string,
 *   gist: string | null, instead: string | null, notes: string[]}} Remark A fault or a warning.
 * @typedef {{melds: {cards: string, points: number}[], hand: string, hand_points: number, penalty: number,
 *   total: number}} Score
 * @typedef {{winners: number[], claimed: boolean, scores: (Score | null)[] | null,
 *   ranges?: ([number, number] | null)[] | null}} Ending
 * @typedef {{number: number | null, summary: string, table: Table | null, blank?: string, wild: string[],
 *   doubles?: {seat: number, cards: string[]}, ending?: Ending, steps: Step[]}} Game
 * @typedef {{title: string, occasion: string[], rules: string, players: string[], verdict: "legal" | "illegal",
 *   certain: boolean, rulings: number, summary: string, faults: Remark[], warnings: Remark[], more_warnings: number,
 *   match: {text: string, wins: number[], claimed: number[]} | null, games: Game[], review?: Review | null}} Replay
 * @typedef {{game?: number | null, turn?: number | null, message: string}} Finding
 * @typedef {Finding & {player: string, grade: string, mattered: boolean}} Decision
 * @typedef {{game?: number | null, turn: number, chances: number[]}} Chances
 * @typedef {{findings: Finding[], grades?: {decisions: Decision[], chances: Chances[]} | null}} Review
 *   What the command `review` answers.
 * @typedef {{game: Game, index: number}} Place
 */

/** A table is kept at every so many steps, so that going back never starts from the deal. */
const STRIDE = 256;

/** @type {WeakMap<Game, Table[]>} */
const keptTables = new WeakMap();

/** @param {Game} game @param {Table} table @param {Change} change @param {boolean} marked whether to show what moved */
function changed(game, table, { seats = {}, line, stock, next = table.next }, marked) {
  /** @param {string} cards such as "7D +8D JK=9D" @returns {Face[]} */
  const faces = (cards) =>
    (cards.match(/\S+/g) ?? []).map((word) => {
      const [card, stands_for] = word.replace("+", "").split("=");
      return { card, stands_for, wild: game.wild.includes(card), moved: marked && word.startsWith("+") };
    });
  return {
    ...table,
    stock: stock ?? table.stock,
    next,
    line: line ? [...table.line.slice(line[0], line[1]), ...faces(line[2])] : table.line,
    seats: table.seats.map((seat, index) => {
      if (!(index in seats)) return seat;
      const { hand, hidden = seat.hidden, melds, left = seat.left } = seats[index];
      return {
        hand: hand === undefined ? seat.hand : faces(hand),
        hidden,
        left,
        melds: melds?.map(([cards, opener]) => ({ cards: faces(cards), opener })) ?? seat.melds,
      };
    }),
  };
}

/** @param {Table} table @param {{seat: number, cards: string[]}} doubles */
function withDoublesMarked(table, doubles) {
  /** @param {Face} face */
  const mark = (face) => ({ ...face, double: doubles.cards.includes(face.card) });
  const seats = table.seats.map((seat, index) => (index === doubles.seat ? { ...seat, hand: seat.hand.map(mark) } : seat));
  return { ...table, seats };
}

/** The table after a step; for a fault, before it. @param {Place} place @returns {Table | null} */
export function tableAt({ game, index }) {
  if (!game.table) return null;
  if (game.doubles) return withDoublesMarked(game.table, game.doubles);
  // `kept[n]` is the table before step n × STRIDE.
  const kept = keptTables.get(game) ?? [game.table];
  keptTables.set(game, kept);
  const nearest = Math.min(Math.floor(index / STRIDE), kept.length - 1);
  let table = kept[nearest];
  for (let step = nearest * STRIDE; step < index; step++) {
    table = changed(game, table, game.steps[step], false);
    if ((step + 1) % STRIDE === 0) kept[(step + 1) / STRIDE] = table;
  }
  return changed(game, table, game.steps[index], true);
}

/** @type {WeakMap<Game, {turns: number[], steps: number[]}>} */
const numberings = new WeakMap();

/** Rulings are steps but not turns, so the two are counted apart: each step's last turn, and each turn's step. @param {Game} game */
function numbered(game) {
  const numbering = numberings.get(game) ?? { turns: [], steps: [0] };
  if (!numberings.has(game)) {
    numberings.set(game, numbering);
    for (const [index, { kind }] of game.steps.entries()) {
      if (kind === undefined) numbering.steps.push(index);
      numbering.turns.push(numbering.steps.length - 1);
    }
  }
  return numbering;
}

/** The step's turn, if it is one or is the fault of one; 0 for the start. @param {Replay} replay @param {Place} place */
export function turnAt(replay, { game, index }) {
  const { kind } = game.steps[index];
  if (kind === "fault") return replay.faults[0].turn;
  return kind === undefined || kind === "start" ? numbered(game).turns[index] : null;
}

/** The step of a turn, or else the end. @param {Game} game @param {number | null | undefined} turn @returns {Place} */
export function placeOfTurn(game, turn) {
  return { game, index: numbered(game).steps[turn ?? -1] ?? endOf(game).index };
}

/** How many turns are played in it. @param {Game} game */
export function turnsIn(game) {
  return numbered(game).steps.length - 1;
}

/** What the review says of one game. @param {Replay} replay @param {Game} game */
export function reviewOf({ review }, { number }) {
  /** @template {{game?: number | null}} T @param {T[]} all */
  const own = (all = []) => all.filter(({ game }) => (game ?? number) === number || number === null);
  return { findings: own(review?.findings), decisions: own(review?.grades?.decisions), chances: own(review?.grades?.chances) };
}

/** @param {Replay} replay @param {Place} place */
export function stepName(replay, place) {
  const { kind } = place.game.steps[place.index];
  const turn = turnAt(replay, place);
  if (kind === "fault") return turn ? `✗ Turn ${turn}` : "✗ Fault";
  return kind ? { start: "Start", ruling: "Ruling", showdown: "Showdown", end: "End" }[kind] : `Turn ${turn}`;
}

/** The same, with its game if there are several. @param {Replay} replay @param {Place} place */
export function fullStepName(replay, place) {
  const name = stepName(replay, place);
  return replay.games.length > 1 ? `Game ${place.game.number} · ${name}` : name;
}

/** What happens in a step. @param {Replay} replay @param {Step} step */
export function stepText({ players }, { text, player = 0, did }) {
  return text ?? `${players[player]} ${did}`;
}

/** @param {Game} game @returns {Place} */
export function endOf(game) {
  return { game, index: game.steps.length - 1 };
}

/** The step before or after, which may be in another game. @param {Replay} replay @param {Place} place @param {1 | -1} way */
export function neighbour(replay, { game, index }, way) {
  if (index + way in game.steps) return { game, index: index + way };
  const other = replay.games[replay.games.indexOf(game) + way];
  if (!other) return null;
  return way > 0 ? { game: other, index: 0 } : endOf(other);
}

/** A replay stops at its first fault. @param {Replay} replay */
export function faultPlace(replay) {
  return replay.faults.length > 0 ? endOf(replay.games[replay.games.length - 1]) : null;
}

/** Where a warning is shown: at its turn, or else with the result that it bears on. @param {Replay} replay @param {Remark} warning */
export function warningPlace(replay, { game: number, turn }) {
  const game = replay.games.find((game) => game.number === number) ?? replay.games[replay.games.length - 1];
  return placeOfTurn(game, turn);
}
