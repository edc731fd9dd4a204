// All the games as one file, and back. It is a stream of YAML documents, each exactly as it is kept, and the line that
// parts them has a comment that says which game follows.

import { ask } from "../referee/ask";
import type { Outgoing } from "../shell/files";
import { today } from "../shell/today";
import { summaryOf } from "./keeping";
import { type Game, list, newId, save } from "./store";

const MARKER = /^--- # (score|play) (\w+) (\S+)\r?\n/m;

export function streamOf(games: Game[]): string {
  const marked = ({ id, job, changed, record }: Game) =>
    `--- # ${job ?? "score"} ${id} ${new Date(changed).toISOString()}\n${record.replace(/^\ufeff/, "")}\n`;
  return games.map(marked).join("");
}

export function archiveOf(games: Game[]): Outgoing {
  const text = streamOf(games.toSorted((one, other) => one.changed - other.changed));
  return { title: `vazhushal games ${today()}`, text };
}

type Found = Pick<Game, "id" | "job" | "changed" | "record">;

/** Records that no marker announces, as in a club's own file, are new games. */
async function gamesIn(text: string): Promise<Found[]> {
  const found: Found[] = [];
  const [first, ...marked] = text.split(MARKER);
  const add = async (part: string, known?: Omit<Found, "record">) => {
    const records = await ask("records", { document: part, with_text: true });
    if (known && records.length === 1) return void found.push({ ...known, record: part.replace(/\r?\n$/, "") });
    for (const { text } of records) found.push({ id: newId(), changed: Date.now(), record: text ?? "" });
  };
  if (first.trim()) await add(first);
  for (let at = 0; at < marked.length; at += 4) {
    const [job, id, time, part] = marked.slice(at, at + 4);
    await add(part, { id, job: job === "play" ? job : undefined, changed: Date.parse(time) || Date.now() });
  }
  return found;
}

export interface Restored {
  added: number;
  /** Those that are here already, just as in the file or in a later version. */
  present: number;
  /** Those that are here in an earlier version, which is kept too. */
  doubled: number;
  /** The numbers in the file of those that are no game. */
  unreadable: number[];
}

/** Adds a file's games to the device. It never replaces one that is there. */
export async function restore(text: string): Promise<Restored> {
  const here = await list().catch(() => []);
  const plain = (record: string) => record.replace(/\r/g, "").trim();
  const records = new Set(here.map(({ record }) => plain(record)));
  const restored: Restored = { added: 0, present: 0, doubled: 0, unreadable: [] };
  for (const [index, game] of (await gamesIn(text)).entries()) {
    const namesake = here.find(({ id }) => id === game.id);
    if (records.has(plain(game.record)) || (namesake && namesake.changed >= game.changed)) {
      restored.present++;
      continue;
    }
    const summary = await summaryOf(game);
    if (!summary) {
      restored.unreadable.push(index + 1);
      continue;
    }
    await save({ ...game, ...summary, ...(namesake && { id: newId(), title: `${summary.title} (from the file)` }) });
    restored.added++;
    if (namesake) restored.doubled++;
  }
  return restored;
}
