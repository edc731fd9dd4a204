// What the screens of a game that is being scored have in common.

import type { Keeping } from "../games/keeping";
import type { Act, Outlook, Sheet } from "../referee/types";

export interface Scoring {
  keeping: Keeping<"keep">;
  sheet: Sheet;
  outlook: Outlook;
  /** Does something to a game of the match, counted from 1, or else to the last. It says whether that was accepted. */
  act(act: Act, game?: number): Promise<boolean>;
}

/** The name of this game's own draft of some kind. */
export function draftName({ keeping }: Scoring, kind: string): string {
  return `${kind} ${keeping.id}`;
}

/** Each seat with its name, for a `Choice`. */
export function seatsOf({ players }: Sheet): [number, string][] {
  return [...players.entries()];
}

/** Only those who are still in the last game. */
export function seatsPlaying(sheet: Sheet): [number, string][] {
  return seatsOf(sheet).filter(([seat]) => !sheet.table?.seats[seat].left);
}

/** "Game 2", or "Void deal". */
export function gameName({ games }: Outlook, index: number): string {
  const { number } = games[index];
  return number ? `Game ${number}` : "Void deal";
}
