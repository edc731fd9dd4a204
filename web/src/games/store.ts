// The games kept on this device. Nothing here ever overwrites a record that it has not seen.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { remembered } from "../shell/remember";
import { Shared } from "../shell/shared-value";

export interface Game {
  id: string;
  /** The ordinary record, as YAML or JSON. */
  record: string;
  /** For the list of games. */
  title: string;
  status: string;
  changed: number;
  /** The job that it belongs to, if that is not keeping score. */
  job?: "play";
}

interface Schema extends DBSchema {
  games: { key: string; value: Game };
}

/** A game that is not on the device yet. It is played on from memory until it is. */
interface Unsaved {
  game: Game;
  /** The records that the device may hold: the last that this tab saw there, and those it has tried to write since. */
  ours: string[];
  /** Null while the first attempt is still under way. */
  why: string | null;
}

/** Storage that takes longer than this has failed, as far as the table is concerned. */
const PATIENCE_MS = 4000;
const SILENT = "the browser’s storage does not answer";

export const unsaved = new Map<string, Unsaved>();
/** Set whenever any game may have changed. */
export const news = new Shared(null);
/** Where each game went that had to become a copy. */
export const copies = new Map<string, string>();
/** Kept apart from the games, so that it shows if the browser clears them alone. */
export const expected = remembered<string[]>("localStorage", "games", []);

const otherTabs = new BroadcastChannel("vazhushal");
let connection: Promise<IDBPDatabase<Schema>> | null = null;

otherTabs.onmessage = () => news.set(null);
// A phone freezes the tabs that are out of sight, and they hear nothing meanwhile. Nothing is read on the way out:
// WebKit would freeze the transaction too, and every other tab would wait for it.
document.addEventListener("visibilitychange", () => document.hidden || news.set(null));
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/** A connection that fails is not used again: some browsers drop theirs while the phone sleeps. */
function withDatabase<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const attempt = async () => {
    try {
      connection ??= openDB<Schema>("vazhushal", 1, {
        upgrade: (database) => void database.createObjectStore("games", { keyPath: "id" }),
        // The browser, or the user through it, is clearing the site's data.
        blocking: (_, __, event) => (event.target as IDBDatabase).close(),
      });
      return await use(await connection);
    } catch (error) {
      connection = null;
      throw error;
    }
  };
  return attempt().catch(attempt);
}

/** Gives up waiting. The work itself may still be done later. */
function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      connection = null;
      reject(new Error(SILENT));
    }, PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");
}

export async function load(id: string): Promise<Game | undefined> {
  return unsaved.get(id)?.game ?? inTime(withDatabase((database) => database.get("games", id)));
}

/** The games on the device. */
export function list(): Promise<Game[]> {
  return inTime(withDatabase((database) => database.getAll("games")));
}

/** Writes the latest version of a game in one transaction, under a new id if another tab has changed it. */
async function write(database: IDBPDatabase<Schema>, id: string): Promise<Game | undefined> {
  const transaction = database.transaction("games", "readwrite", { durability: "strict" });
  const put = async () => {
    const found = (await transaction.store.get(id))?.record;
    const waiting = unsaved.get(id);
    if (!waiting) return undefined;
    const { game, ours } = waiting;
    const isOurs = found === undefined || ours.includes(found);
    const written = isOurs ? game : { ...game, id: newId(), title: `${game.title} (copy)` };
    await transaction.store.put(written);
    return written;
  };
  const [written] = await Promise.all([put(), transaction.done]);
  return written;
}

async function store(id: string) {
  const written = await withDatabase((database) => write(database, id));
  if (!written) return;
  if (written.id !== id) copies.set(id, written.id);
  if (unsaved.get(id)?.game.record === written.record) unsaved.delete(id);
  if (!expected.value.includes(written.id)) expected.set([...expected.value, written.id]);
  otherTabs.postMessage(null);
  news.set(null);
}

/** Tries to store a game that is in `unsaved`. */
export async function flush(id: string) {
  await inTime(store(id)).catch((error) => {
    const waiting = unsaved.get(id);
    const refusal = error?.name === "QuotaExceededError" ? "its storage is full" : "the browser refused to store it";
    if (waiting) waiting.why = error?.message === SILENT ? SILENT : refusal;
    news.set(null);
  });
}

/**
 * Saves a game whose record was `earlier`. If another tab has changed it meanwhile, both are kept, and `copies` says
 * where this one went. If the device refuses, the game stays in `unsaved`.
 */
export async function save(game: Game, earlier?: string) {
  const { ours = earlier ? [earlier] : [], why = null } = unsaved.get(game.id) ?? {};
  unsaved.set(game.id, { game, ours: [...ours, game.record], why });
  const attempt = flush(game.id);
  // Storage that has failed once does not hold up the turns that follow.
  if (why === null) await attempt;
}

export async function remove(id: string) {
  unsaved.delete(id);
  await inTime(withDatabase((database) => database.delete("games", id)));
  expected.set(expected.value.filter((other) => other !== id));
  otherTabs.postMessage(null);
  news.set(null);
}

export function addressOf({ id, job }: Pick<Game, "id" | "job">): string {
  return `#${job ?? "score"}/${id}`;
}
