// A dispute in an address's fragment, which no server ever sees.

import { CARDS } from "../cards/pack";
import type { Move } from "../move/move";
import type { Card } from "../referee/types";
import { byOther, type Position, startOf } from "./position";

export interface Disputed {
  position: Position;
  move: Move | null;
}

/** It comes last, so that a link which was cut short is never taken for a smaller position. */
const VERSION = ["v", "1"];
const OPTION = "set.";
/** Far above any real position. */
const MOST_LETTERS = 4000;

export function linkTo({ position, move }: Disputed): string {
  const { rules, hand, line, under, melds, upcard, restart } = position;
  const pile = (cards: Card[]) => cards.join("-");
  const piles = (all: Card[][]) => all.map(pile).join("_");
  const fields = {
    rules: rules.base,
    players: rules.players,
    ...Object.fromEntries(Object.entries(rules.set).map(([name, value]) => [OPTION + name, value])),
    hand: pile(hand),
    line: pile(line),
    under: pile(under),
    melds: piles(melds),
    ...byOther((other) => piles(position[other])),
    upcard: upcard && "yes",
    restart: restart && "yes",
    ...(move && {
      take: move.draws ? move.take : "none",
      drawn: pile(move.drawn),
      bury: pile(move.bury),
      table: piles(move.melds),
      given: piles(move.theirs),
      discard: pile(move.discard),
    }),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "" && value !== false);
  return `#dispute?${new URLSearchParams([...given.map(([key, value]) => [key, String(value)]), VERSION])}`;
}

/** Each field is taken once, so that any that are left over can be refused. */
class Fields {
  #left: Map<string, string>;

  constructor(query: string) {
    const entries = [...new URLSearchParams(query)];
    if (query.length > MOST_LETTERS) throw new Error("it is far too long");
    const [key, version] = entries.pop() ?? [];
    if (key !== VERSION[0] || !version) throw new Error("its end is missing");
    if (version !== VERSION[1]) throw new Error("it was made by another version of this site");
    this.#left = new Map(entries);
    if (this.#left.size < entries.length) throw new Error("it says something twice");
  }

  keys(): string[] {
    return [...this.#left.keys()];
  }

  text(key: string): string {
    const value = this.#left.get(key) ?? "";
    this.#left.delete(key);
    return value;
  }

  /** Refuses a value that the site would not have written. */
  wrong(key: string, value: string): never {
    throw new Error(`“${key}” cannot be “${value.slice(0, 40)}”`);
  }

  flag(key: string): boolean {
    const value = this.text(key);
    return value === "yes" || (value !== "" && this.wrong(key, value));
  }

  number(key: string, most: number, value = this.text(key)): number {
    return /^\d+$/.test(value) && Number(value) <= most ? Number(value) : this.wrong(key, value);
  }

  pile(key: string, most = Infinity, value = this.text(key)): Card[] {
    const cards = value ? value.split("-") : [];
    const stranger = cards.find((card) => !CARDS.has(card));
    if (stranger !== undefined) throw new Error(`“${stranger.slice(0, 40)}” is not a card`);
    return cards.length > most ? this.wrong(key, value) : cards;
  }

  piles(key: string, most = Infinity): Card[][] {
    const value = this.text(key);
    const piles = value ? value.split("_").map((pile) => this.pile(key, Infinity, pile)) : [];
    return piles.length > most ? this.wrong(key, value) : piles;
  }
}

function readMove(fields: Fields, position: Position): Move | null {
  const take = fields.text("take");
  if (!take) return null;
  return {
    draws: take !== "none",
    take: take === "none" ? 0 : fields.number("take", position.line.length, take),
    drawn: fields.pile("drawn", take === "0" ? 1 : 0),
    bury: fields.pile("bury", take === "0" ? 1 : 0),
    melds: fields.piles("table"),
    theirs: fields.piles("given", startOf(position).theirs.length),
    discard: fields.pile("discard", 1),
    left: [],
  };
}

/** Throws an error that says what is wrong with the link. The referee judges its rules. */
export function readLink(query: string): Disputed {
  const fields = new Fields(query);
  const options = fields.keys().filter((key) => key.startsWith(OPTION));
  const position = {
    rules: {
      base: fields.text("rules"),
      players: fields.number("players", 99),
      set: Object.fromEntries(options.map((key) => [key.slice(OPTION.length), fields.text(key)])),
    },
    hand: fields.pile("hand"),
    line: fields.pile("line"),
    under: fields.pile("under", 1),
    melds: fields.piles("melds"),
    ...byOther((other) => fields.piles(other)),
    upcard: fields.flag("upcard"),
    restart: fields.flag("restart"),
  };
  const move = readMove(fields, position);
  const [unknown] = fields.keys();
  if (unknown !== undefined) throw new Error(`“${unknown.slice(0, 40)}” means nothing here`);
  return { position, move };
}
