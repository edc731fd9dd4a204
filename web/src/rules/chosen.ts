// The user's own rules, which every job begins with. Only a choice made by hand changes them: never a link or a game.

import { useAnswer } from "../referee/ask";
import type { House } from "../referee/types";
import { counted } from "../shared";
import { remembered } from "../shell/remember";

export interface Chosen {
  base: string;
  set: Record<string, string | number>;
  players: number;
}

export const USUAL: Chosen = { base: "erase", set: {}, players: 2 };

export const myRules = remembered("localStorage", "rules", USUAL);

export function changesIn({ options }: House) {
  return options.filter(({ value, usual }) => value !== usual);
}

export function chosenIn(house: House): Chosen {
  const { base, players } = house;
  return { base, players, set: Object.fromEntries(changesIn(house).map(({ name, value }) => [name, value])) };
}

/** Whatever the number of players. */
export function areSame(one: Chosen, other: Chosen): boolean {
  const spelt = ({ base, set }: Chosen) => [base, ...Object.entries(set).sort()].join();
  return spelt(one) === spelt(other);
}

export function useHouse({ base, set, players }: Chosen) {
  return useAnswer("house", { rules: base, set, players });
}

/** As a record has them. */
export function rulesOfRecord({ base, set }: Chosen) {
  return { base, ...set };
}

/** A name from the record format, such as `erase-literal`, as a label. */
export function label(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

/** "Chennai rules, 1 change". */
export function rulesName(house: House): string {
  const changes = changesIn(house).length;
  return `${label(house.base)} rules${changes > 0 ? `, ${counted(changes, "change")}` : ""}`;
}
