// A position as it is set out, and as a record has it.

import type { Move, Start } from "../move/move";
import type { Card, House } from "../referee/types";
import { type Chosen, rulesOfRecord } from "../rules/chosen";

/** The field that holds each other player's melds. */
export const OTHERS = ["theirs", "east", "west", "fifth", "sixth"] as const;
export type Other = (typeof OTHERS)[number];

export interface Position extends Record<Other, Card[][]> {
  rules: Chosen;
  hand: Card[];
  /** The last is on top. */
  line: Card[];
  under: Card[];
  melds: Card[][];
  /** Whether the line's oldest card is the dealer's upcard, and whether a restart applies to this turn. */
  upcard: boolean;
  restart: boolean;
}

/** The first is the player whose turn it is. */
export const NAMES = ["North", "South", "East", "West", "Fifth", "Sixth"];
export const PLAYER = NAMES[0];

export function byOther<T>(value: (other: Other) => T): Record<Other, T> {
  return Object.fromEntries(OTHERS.map((other) => [other, value(other)])) as Record<Other, T>;
}

export function emptyPosition(rules: Chosen): Position {
  return { rules, hand: [], line: [], under: [], melds: [], ...byOther(() => []), upcard: false, restart: false };
}

export function isBare(position: Position): boolean {
  return Object.values(position).every((value) => !Array.isArray(value) || value.flat().length === 0);
}

export function othersIn({ rules }: Position): Other[] {
  return OTHERS.slice(0, Math.max(0, rules.players - 1));
}

const laid = (melds: Card[][]) => melds.filter((meld) => meld.length > 0);

export function startOf(position: Position): Start {
  const { hand, line, melds } = position;
  const theirs = othersIn(position).flatMap((other) => laid(position[other]));
  return { hand, line, hidden: false, melds: laid(melds), theirs };
}

/** A card that the move shows as drawn is known to have been on top of the stock. */
export function recordOf(position: Position, house: House, move?: Move) {
  const { rules, hand, line, under, upcard, restart } = position;
  const melds = (["melds", ...othersIn(position)] as const).map((field, seat) => [
    NAMES[seat],
    laid(position[field]).map((meld) => meld.join(" ")),
  ]);
  const hasUpcard = upcard && line.length > 0;
  return {
    rules: rulesOfRecord(rules),
    players: NAMES.slice(0, rules.players),
    state: {
      next: PLAYER,
      hands: { [PLAYER]: hand },
      melds: Object.fromEntries(melds),
      line,
      under: house.shows_under ? under[0] : undefined,
      stock: move?.drawn[0],
      upcard_in_line: hasUpcard,
      may_restart: hasUpcard && restart,
    },
  };
}
