// Cards are set out, and turns are built, by filling the fields of an object: each is a pile, or a list of piles.

import type { Card } from "../referee/types";

type FieldsOf<T, Value> = { [Field in keyof T]: T[Field] extends Value ? Field : never }[keyof T] & string;

/** One pile of a `T`. */
export type Pile<T> =
  { field: FieldsOf<T, Card[]>; index?: undefined } | { field: FieldsOf<T, Card[][]>; index: number };

export function isSame<T>(one: Pile<T> | null, other: Pile<T>): boolean {
  return one?.field === other.field && one.index === other.index;
}

export function cardsOf<T>(owner: T, { field, index }: Pile<T>): Card[] {
  return index === undefined ? (owner[field] as Card[]) : ((owner[field] as Card[][])[index] ?? []);
}

/** A list of piles never ends with an empty one. */
export function withCards<T>(owner: T, { field, index }: Pile<T>, cards: Card[]): T {
  if (index === undefined) return { ...owner, [field]: cards };
  const old = owner[field] as Card[][];
  const piles = Array.from({ length: Math.max(old.length, index + 1) }, (_, at) =>
    at === index ? cards : (old[at] ?? []),
  );
  return { ...owner, [field]: piles.slice(0, piles.findLastIndex((pile) => pile.length > 0) + 1) };
}

/** The piles of a list, and an empty one after them, to begin another. */
export function pilesOf<T>(owner: T, field: FieldsOf<T, Card[][]>): Pile<T>[] {
  return Array.from({ length: (owner[field] as Card[][]).length + 1 }, (_, index) => ({ field, index }));
}

/** What a `Place` needs in order to show and change one pile. */
export function placeFor<T>(
  owner: T,
  change: (owner: T) => void,
  target: Pile<T> | null,
  aim: (pile: Pile<T>) => void,
) {
  return (pile: Pile<T>) => ({
    cards: cardsOf(owner, pile),
    active: isSame(target, pile),
    onChoose: () => aim(pile),
    onRemove: (index: number) => change(withCards(owner, pile, cardsOf(owner, pile).toSpliced(index, 1))),
  });
}
