// The games kept on this device. Nothing here ever overwrites a record that it has not seen.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface Game {
  id: string;
  /** The ordinary record, as YAML or JSON. */
  record: string;
  /** For the list of games. */
  title: string;
  status: string;
  changed: number;
}

interface Schema extends DBSchema {
  games: { key: string; value: Game };
}

/** A game that could not be saved. It is played on from memory until it can be. */
interface Unsaved {
  game: Game;
  /** The record that the device held when this tab last looked. */
  stored: string | null;
  why: string;
}

/** Storage that takes longer than this has failed, as far as the table is concerned. */
const PATIENCE_MS = 10_000;

export const unsaved = new Map<string, Unsaved>();

const watchers = new Set<() => void>();
const otherTabs = new BroadcastChannel("vazhushal");
let connection: Promise<IDBPDatabase<Schema>> | null = null;

function tellWatchers() {
  for (const watcher of watchers) watcher();
}

otherTabs.onmessage = tellWatchers;
// A phone freezes the tabs that are out of sight, and they hear nothing meanwhile. Nothing is read on the way out:
// WebKit would freeze the transaction too, and every other tab would wait for it.
document.addEventListener("visibilitychange", () => document.hidden || tellWatchers());
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/** Calls `watcher` whenever any game may have changed, until the function that is returned is called. */
export function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** A connection that fails is not used again: some browsers drop theirs while the phone sleeps. */
async function withDatabase<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const attempt = async () => {
    try {
      connection ??= openDB<Schema>("vazhushal", 1, {
        upgrade: (database) => void database.createObjectStore("games", { keyPath: "id" }),
      });
      return await use(await connection);
    } catch (error) {
      connection = null;
      throw error;
    }
  };
  const silence = new Promise<never>((_, reject) => {
    setTimeout(() => reject(new Error("The browser’s storage does not answer.")), PATIENCE_MS);
  });
  return Promise.race([attempt().catch(attempt), silence]);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");
}

export async function load(id: string): Promise<Game | undefined> {
  return unsaved.get(id)?.game ?? withDatabase((database) => database.get("games", id));
}

/** The games on the device. */
export function list(): Promise<Game[]> {
  return withDatabase((database) => database.getAll("games"));
}

/** Writes a game in one transaction, under a new id if the device no longer holds `stored` under its own. */
async function write(database: IDBPDatabase<Schema>, game: Game, stored: string | null): Promise<string> {
  const transaction = database.transaction("games", "readwrite", { durability: "strict" });
  const put = async () => {
    const found = (await transaction.store.get(game.id))?.record;
    const isOurs = found === undefined || found === stored || found === game.record;
    return transaction.store.put(isOurs ? game : { ...game, id: newId(), title: `${game.title} (copy)` });
  };
  const [id] = await Promise.all([put(), transaction.done]);
  return id;
}

/**
 * Saves a game whose record was `earlier`, and gives its id. That is a new one if another tab has changed the game
 * meanwhile, so that both are kept. If the device refuses, the game goes into `unsaved`.
 */
export async function save(game: Game, earlier: string | null): Promise<string> {
  const waiting = unsaved.get(game.id);
  const stored = waiting ? waiting.stored : earlier;
  try {
    const id = await withDatabase((database) => write(database, game, stored));
    unsaved.delete(game.id);
    otherTabs.postMessage(id);
    return id;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    unsaved.set(game.id, { game, stored, why: isFull ? "its storage is full" : "the browser refused to store it" });
    return game.id;
  } finally {
    tellWatchers();
  }
}

export async function remove(id: string) {
  await withDatabase((database) => database.delete("games", id));
  unsaved.delete(id);
  otherTabs.postMessage(id);
  tellWatchers();
}
