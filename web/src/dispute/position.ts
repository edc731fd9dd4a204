// A position as it is set out, and as a record has it.

import type { Start } from "../move/move";
import type { Card } from "../referee/answers";
import { type Chosen, rulesOfRecord } from "../rules/chosen";

export interface Position {
  rules: Chosen;
  hand: Card[];
  /** The last is on top. */
  line: Card[];
  under: Card[];
  melds: Card[][];
  /** Another player's melds. */
  theirs: Card[][];
  /** Whether the line's oldest card is the dealer's upcard, and whether a restart applies to this turn. */
  upcard: boolean;
  restart: boolean;
}

/** The first is the player whose turn it is. */
const NAMES = ["North", "South", "East", "West", "Fifth", "Sixth"];
export const PLAYER = NAMES[0];

export function emptyPosition(rules: Chosen): Position {
  return { rules, hand: [], line: [], under: [], melds: [], theirs: [], upcard: false, restart: false };
}

const laid = (melds: Card[][]) => melds.filter((meld) => meld.length > 0);

export function startOf({ hand, line, melds, theirs }: Position): Start {
  return { hand, line, hidden: false, melds: laid(melds), theirs: laid(theirs) };
}

export function recordOf({ rules, hand, line, under, melds, theirs, upcard, restart }: Position) {
  const written = (some: Card[][]) => laid(some).map((meld) => meld.join(" "));
  const hasUpcard = upcard && line.length > 0;
  return {
    rules: rulesOfRecord(rules),
    players: NAMES.slice(0, rules.players),
    state: {
      next: PLAYER,
      hands: { [PLAYER]: hand },
      melds: { [PLAYER]: written(melds), [NAMES[1]]: written(theirs) },
      line,
      under: under[0],
      upcard_in_line: hasUpcard,
      may_restart: hasUpcard && restart,
    },
  };
}
