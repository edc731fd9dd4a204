// The text that is open. It outlasts a visit to another job, and a reload if the browser has room for it.

import { remembered } from "../shell/remember";

export interface Opened {
  name: string;
  text: string;
  /** Which of its records is shown, from 1. */
  number?: number;
  /** The text before each repair or edit, the latest last. */
  earlier?: string[];
  /** What the last repair wrote. */
  mended?: string;
  /** Whether the text, as it is now, has been downloaded or shared. */
  isSent?: boolean;
}

export const opened = remembered<Opened | null>("sessionStorage", "opened", null);

export function hasChanges({ earlier = [], isSent }: Opened): boolean {
  return earlier.length > 0 && !isSent;
}

export function rewritten({ name, number, text, earlier = [] }: Opened, next: string): Opened {
  return { name, number, text: next, earlier: [...earlier, text] };
}

export function undone({ name, number, text, earlier = [] }: Opened): Opened {
  return { name, number, text: earlier.at(-1) ?? text, earlier: earlier.slice(0, -1) };
}

addEventListener("beforeunload", (event) => {
  if (opened.value && !opened.isStored && hasChanges(opened.value)) event.preventDefault();
});
