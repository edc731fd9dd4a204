// A turn that is being built by tapping, and how a record writes it. Whether it is legal is the referee's business.

import { without } from "../cards/pack";
import type { Card, Draft } from "../referee/answers";
import type { TableData } from "../shared";

export interface Move extends Draft {
  /** In a showdown, the cards still in hand. */
  left: Card[];
  /** Cards put on another player's melds, by meld. */
  theirs: Card[][];
}

/** What lies before a player who is about to move. */
export interface Start {
  hand: Card[];
  /** Whether they hold cards that nobody has seen. */
  hidden: boolean;
  melds: Card[][];
  line: Card[];
  /** Another player's melds. */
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
  return { ...draft, left: [], theirs: [] };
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

/** The known cards that the move has not put anywhere. */
export function looseCards(start: Start, move: Move): Card[] {
  const held = [
    ...start.hand,
    ...start.line.slice(start.line.length - move.take),
    ...move.drawn,
    ...start.melds.flat(),
  ];
  return without(held, [...move.melds.flat(), ...move.theirs.flat(), ...move.bury, ...move.discard, ...move.left]);
}

const written = (cards: Card[]) => (cards.length > 0 ? cards.join(" ") : undefined);
const listed = <T>(items: T[]) => (items.length > 0 ? items : undefined);

function layOf(start: Start, { melds, theirs }: Move) {
  const laid = (some: Card[][]) => some.flatMap((meld) => written(meld) ?? []);
  const toTheirs = theirs.map((cards, index) => ({ cards: written(cards), to: written(start.theirs[index]) }));
  const additions = (all: { cards?: string; to?: string | number }[]) => listed(all.filter(({ cards }) => cards));
  if (start.melds.some((meld, index) => without(meld, melds[index] ?? []).length > 0)) {
    return { table: laid(melds), add: additions(toTheirs) };
  }
  const toOwn = start.melds.map((meld, index) => ({ cards: written(without(melds[index], meld)), to: index + 1 }));
  return { meld: listed(laid(melds.slice(start.melds.length))), add: additions([...toOwn, ...toTheirs]) };
}

export function laysAnything(start: Start, move: Move): boolean {
  return Object.values(layOf(start, move)).some(Boolean);
}

export function turnOf(start: Start, move: Move) {
  return {
    bury: written(move.bury),
    draw: move.draws && move.take === 0 ? (written(move.drawn) ?? "stock") : undefined,
    take: move.take || undefined,
    ...layOf(start, move),
    discard: written(move.discard),
  };
}

export function showOf(start: Start, move: Move) {
  return { ...layOf(start, move), left: written(move.left) };
}
