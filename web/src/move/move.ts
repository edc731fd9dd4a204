// A turn that is being built by tapping, and how a record writes it. Whether it is legal is the referee's business.

import { without } from "../cards/pack";
import type { Card, Draft } from "../referee/types";
import type { TableData } from "../shared";

export interface Move extends Draft {
  /** Cards put on another player's melds, by meld. */
  theirs: Card[][];
  /** What a recorded turn says that tapping cannot, so that a correction keeps it: how it writes each pinned meld. */
  pins?: Record<string, string>;
}

/** What lies before a player who is about to move. */
export interface Start {
  hand: Card[];
  /** Whether they hold cards that nobody has seen. */
  hidden: boolean;
  melds: Card[][];
  line: Card[];
  /** The other players' melds. */
  theirs: Card[][];
}

export function startAt({ seats, line }: TableData, seat: number): Start {
  const names = (faces: { card: Card }[]) => faces.map((face) => face.card);
  const { hand, hidden, melds } = seats[seat];
  return {
    hand: names(hand),
    hidden: hidden !== 0,
    melds: melds.map((meld) => names(meld.cards)),
    line: names(line),
    theirs: [],
  };
}

export function noMove({ melds }: Pick<Start, "melds">): Move {
  return { take: 0, draws: true, drawn: [], bury: [], melds, discard: [], left: [], theirs: [] };
}

export function moveOf(draft: Draft): Move {
  return { theirs: [], ...draft };
}

/** The index of a meld that has no cards yet. */
export function newMeld(start: Start, move: Move): number {
  return Math.max(start.melds.length, move.melds.length);
}

/** The move with another take, whose deepest card begins a meld. What came of an earlier take or draw is let go. */
export function withTake(start: Start, move: Move, take: number): Move {
  const kept = move.take > 0 || move.drawn.length > 0 ? noMove(start) : { ...move, draws: true };
  if (take === 0) return kept;
  const earlier = Array.from({ length: newMeld(start, kept) }, (_, index) => kept.melds[index] ?? []);
  return { ...kept, take, bury: [], melds: [...earlier, [start.line[start.line.length - take]]] };
}

/** The deepest card taken is only offered as the start of a meld. While it lies there alone, it is still in hand. */
export function lessOffered(start: Start, move: Move): Move {
  const deepest = start.line[start.line.length - move.take];
  const at = move.melds.findIndex((meld, index) => index >= start.melds.length && meld.join() === deepest);
  return at < 0 ? move : { ...move, melds: move.melds.toSpliced(at, 1) };
}

/** The known cards that the player has had in this move, with null for each that has been put somewhere. */
export function handOf(start: Start, move: Move): (Card | null)[] {
  const placed = [...move.melds.flat(), ...move.theirs.flat(), ...move.bury, ...move.discard, ...move.left];
  const held = [...start.hand, ...start.line.slice(start.line.length - move.take), ...move.drawn];
  let played = without(placed, start.melds.flat());
  const kept = held.map((card) => {
    const isPlayed = played.includes(card);
    played = without(played, [card]);
    return isPlayed ? null : card;
  });
  return [...kept, ...without(start.melds.flat(), placed)];
}

export function isDrawing(move: Move): boolean {
  return move.draws && move.take === 0;
}

/** Whether it has its discard, or the player has nothing left to discard. */
export function isWhole(start: Start, move: Move): boolean {
  const holdsMore = start.hidden || (isDrawing(move) && move.drawn.length === 0);
  return move.discard.length > 0 || !(holdsMore || handOf(start, lessOffered(start, move)).some(Boolean));
}

const written = (cards: Card[]) => (cards.length > 0 ? cards.join(" ") : undefined);
const listed = <T>(items: T[]) => (items.length > 0 ? items : undefined);

function layOf(start: Start, move: Move) {
  const { melds, theirs, pins = {} } = lessOffered(start, move);
  const laid = (some: Card[][]) => some.flatMap((meld) => pins[meld.join(" ")] ?? written(meld) ?? []);
  const toTheirs = theirs.map((cards, index) => ({ cards: written(cards), to: written(start.theirs[index]) }));
  const additions = (all: { cards?: string; to?: string | number }[]) => listed(all.filter(({ cards }) => cards));
  const isRewritten = (meld: Card[], index: number) => {
    const after = melds[index] ?? [];
    return without(meld, after).length > 0 || (after.length > meld.length && after.join(" ") in pins);
  };
  if (start.melds.some(isRewritten)) return { table: laid(melds), add: additions(toTheirs) };
  const toOwn = start.melds.map((meld, index) => ({ cards: written(without(melds[index], meld)), to: index + 1 }));
  return { meld: listed(laid(melds.slice(start.melds.length))), add: additions([...toOwn, ...toTheirs]) };
}

export function laysAnything(start: Start, move: Move): boolean {
  return Object.values(layOf(start, move)).some(Boolean);
}

export function turnOf(start: Start, move: Move) {
  return {
    bury: written(move.bury),
    draw: isDrawing(move) ? (written(move.drawn) ?? "stock") : undefined,
    take: move.take || undefined,
    ...layOf(start, move),
    discard: written(move.discard),
  };
}

export function showOf(start: Start, move: Move) {
  return { ...layOf(start, move), left: written(move.left) };
}

/** Only its burial, and its draw or take. */
export function pickUpOf(start: Start, move: Move) {
  const { bury, draw, take } = turnOf(start, move);
  return { bury, draw, take };
}
