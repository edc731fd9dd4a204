// One game as it is played: each act goes to the scorekeeper, is saved, and only then is shown.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Act, Remark, Sheet } from "../referee/answers";
import { ask, messageOf } from "../referee/ask";
import { chosenIn, rememberChosen } from "../rules/chosen";
import { type Game, load, newId, save, watch } from "./store";

export interface Kept {
  sheet?: Sheet;
  /** Why there is no sheet, with the record if that is there but cannot be kept. */
  failure?: { why: string; record?: string };
  /** Why the last act changed nothing. */
  refused?: Remark[];
  /** What happened to the game behind this tab's back. */
  news?: string;
  /** The record before an undo or a correction. */
  before?: string;
  /** The scorekeeper's answer to a typed question. */
  said?: string;
}

function gameOf(id: string, { record, players, ruling }: Sheet): Game {
  const status = ruling.outcome ?? "The record needs mending";
  return { id, record, title: players.join(", "), status, changed: Date.now() };
}

export function plainRemark(message: string): Remark {
  return { message, when: null, rule: null, help: null, notes: [], instead: null, quote: null };
}

/** Begins to keep a record, or a new game, and goes to it. If it cannot, it says why. */
export async function begin(document: string | object): Promise<Remark[]> {
  try {
    const kept = await ask("keep", { document });
    if ("refused" in kept) return kept.refused;
    const id = await save(gameOf(newId(), kept.sheet), null);
    // Otherwise a browser that is short of space may clear the games away.
    navigator.storage?.persist?.().catch(() => false);
    location.replace(`#score/${id}`);
    return [];
  } catch (error) {
    return [plainRemark(messageOf(error))];
  }
}

/** Saves a game, and follows it if it has had to become a copy. */
export async function saveAndFollow(game: Game, earlier: string | null) {
  const id = await save(game, earlier);
  if (id !== game.id) location.replace(`#score/${id}?copy`);
}

class Keeping {
  #kept: Kept = {};
  #queue: Promise<unknown> = Promise.resolve();
  /** Counts the surprises. Taps that were made before one were meant for a table that never came about. */
  #surprises = 0;

  constructor(
    readonly id: string,
    readonly show: (kept: Kept) => void,
  ) {}

  #set(kept: Kept) {
    this.#kept = kept;
    this.show(kept);
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(task);
    this.#queue = done;
    return done;
  }

  /** Takes up the game as the device has it. */
  refresh() {
    this.#inTurn(() =>
      this.#reload().catch((error) => {
        if (!this.#kept.sheet) this.#set({ failure: { why: messageOf(error) } });
      }),
    );
  }

  async #reload() {
    const [game, shown] = [await load(this.id), this.#kept.sheet];
    if (!game) {
      const news = "This game was deleted in another tab. Playing on saves it again.";
      return this.#set(shown ? { sheet: shown, news } : { failure: { why: "It is not on this device." } });
    }
    if (game.record === shown?.record) return;
    const kept = await ask("keep", { document: game.record });
    this.#surprises++;
    if ("refused" in kept) return this.#set({ failure: { why: kept.refused[0].message, record: game.record } });
    rememberChosen(chosenIn(kept.sheet.house));
    this.#set({ sheet: kept.sheet, news: shown && "This game was changed in another tab, and is now up to date." });
  }

  /** Says whether the scorekeeper accepted it. `reversible` offers to put the record back afterwards. */
  act(act: Act, reversible = false): Promise<boolean> {
    return this.#change((document) => ({ document, act }), reversible);
  }

  putBack() {
    const { before } = this.#kept;
    if (before) this.#change(() => ({ document: before }), false);
  }

  dismiss() {
    this.#set({ ...this.#kept, refused: undefined, said: undefined });
  }

  #change(request: (record: string) => { document: string; act?: Act }, reversible: boolean): Promise<boolean> {
    const surprises = this.#surprises;
    return this.#inTurn(async () => {
      const { sheet, refused } = this.#kept;
      if (!sheet) return false;
      if (surprises !== this.#surprises) {
        const late = plainRemark("The table changed while that was being tapped. Look at it, and tap it again");
        this.#set({ ...this.#kept, refused: refused ?? [late] });
        return false;
      }
      const kept = await ask("keep", request(sheet.record)).catch((error) => ({
        refused: [plainRemark(messageOf(error))],
      }));
      if ("refused" in kept) {
        this.#surprises++;
        this.#set({ sheet, refused: kept.refused });
        return false;
      }
      if (kept.sheet.record === sheet.record) {
        this.#set({ sheet, said: kept.sheet.say });
      } else {
        await saveAndFollow(gameOf(this.id, kept.sheet), sheet.record);
        this.#set({ sheet: kept.sheet, before: reversible ? sheet.record : undefined });
      }
      return true;
    });
  }
}

export type Keeper = Pick<Keeping, "act" | "putBack" | "dismiss">;

export function useKeeping(id: string): [Kept, Keeper] {
  const [kept, setKept] = useState<Kept>({});
  const keeping = useMemo(() => new Keeping(id, setKept), [id]);
  useEffect(() => {
    keeping.refresh();
    return watch(() => keeping.refresh());
  }, [keeping]);
  return [kept, keeping];
}
