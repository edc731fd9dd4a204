// The rules last chosen or played under. Every job begins with them.

import type { House, HouseRules } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { recall, remember } from "../shell/remember";

export interface Chosen extends HouseRules {
  players: number;
}

export const USUAL: Chosen = { base: "erase", set: {}, players: 2 };

let last = recall("localStorage", "rules", USUAL);

export function lastChosen(): Chosen {
  return last;
}

export function rememberChosen(chosen: Chosen) {
  last = chosen;
  remember("localStorage", "rules", chosen);
}

export function chosenIn({ base, options, players }: House): Chosen {
  const changed = options.filter((option) => option.changed);
  return { base, players, set: Object.fromEntries(changed.map(({ name, value }) => [name, value])) };
}

export function useHouse({ base, set, players }: Chosen) {
  return useAnswer("house", { rules: base, set, players });
}

/** As a record has them. */
export function rulesOfRecord({ base, set }: HouseRules) {
  return { base, ...set };
}

/** A name from the record format, such as `erase-literal`, as a label. */
export function label(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}
