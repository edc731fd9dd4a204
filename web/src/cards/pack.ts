// The keys of the keypad.

import type { Card } from "../referee/types";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "Spades", H: "Hearts", C: "Clubs", D: "Diamonds" };
export const JOKER: Card = "JK";
/** A card that nobody saw. */
export const UNSEEN: Card = "XX";

/** Every card that can be tapped. */
export const CARDS = new Set([JOKER, ...Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit))]);

/** `cards` less one copy of each of `others`, as far as it has them. */
export function without(cards: Card[], others: Card[]): Card[] {
  const rest = [...cards];
  for (const card of others) {
    if (rest.includes(card)) rest.splice(rest.lastIndexOf(card), 1);
  }
  return rest;
}
