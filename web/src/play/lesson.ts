// The first game. Its deal is arranged so that the learner can meld in their first turn, and wipe in their second.

import { remembered } from "../shell/remember";
import { today } from "../shell/today";

/** Whether the coach speaks, and whether a game has been finished on this device. */
export const isCoaching = remembered("localStorage", "coach", true);
export const hasLearnt = remembered("localStorage", "learnt", false);

/** The upcard goes with two of the learner's cards, of which they draw the second. The computer has no use for it. */
export function firstGame(): string {
  return `date: "${today()}"
rules: erase
players: [Guest, Ada]
dealer: Guest
meta: {you: Guest, level: easy, seed: 1}
deal:
  hands:
    Guest: 4H 5H 6H 8D KS KC 2S 3S 7C 8C JH AD 10S
    Ada: AS 6S 9S QS 2H 8H 10H 3D 5D QD 2C 4C JC
  upcard: 9D
  stock: 10D 5S KD 3C 7H 6D 9C AH 4S 2D JK QC JD 7S 7D 9H KH 6C 3H 8S JS 4D 10C QH 5C AC JK
`;
}
