// The text that is open. It outlasts a visit to another job, and a reload if the browser has room for it.

import { recall, remember } from "../shell/remember";

export interface Opened {
  name: string;
  text: string;
  /** The text before each repair or edit, the latest last. */
  earlier?: string[];
}

let opened = recall<Opened | null>("sessionStorage", "opened", null);

export function lastOpened(): Opened | null {
  return opened;
}

export function rememberOpened(next: Opened | null) {
  opened = next;
  remember("sessionStorage", "opened", next);
}

export function openRecord(next: Opened) {
  rememberOpened(next);
  location.hash = "#open";
}
