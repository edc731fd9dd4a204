// One game as it is played, in Score or in Play: each act goes to the referee, is saved, and only then is shown.

import { useEffect, useMemo } from "preact/hooks";
import { type Answer, ask, messageOf, type Request, useAttempt } from "../referee/ask";
import type { Refused, Sheet } from "../referee/types";
import { goTo } from "../shell/route";
import { Shared, useShared } from "../shell/shared-value";
import { askToPersist } from "./persist";
import { addressOf, copies, expected, type Game, load, newId, news, save } from "./store";

/** The commands that take a record and an act, and give the record afterwards. */
type Job = "keep" | "play";
export type Accepted<J extends Job> = Exclude<Answer<J>, { refused: Refused }>;
export type Asking<J extends Job> = Omit<Request<J>, "document">;

export interface Kept<J extends Job> {
  now?: Accepted<J>;
  /** Why the game cannot be shown, with the record if that is there but cannot be kept. */
  failure?: { why: string; record?: string };
  /** Why the last act changed nothing. */
  refused?: Refused & { asked?: Asking<J> };
  /** What happened to the game behind this tab's back. */
  news?: string;
  /** The record before each of the latest undoings and corrections, the last one last. */
  earlier?: string[];
}

function refusal(message: string): Refused {
  return { message, errors: [], may_stand: false, may_catch_up: false, needs_under: null };
}

function send<J extends Job>(job: J, request: Request<J>): Promise<Accepted<J> | { refused: Refused }> {
  return ask<J, Accepted<J>>(job, request).catch((error) => ({ refused: refusal(messageOf(error)) }));
}

function gameOf(id: string, job: Job, { record, players, status }: Sheet): Game {
  return { id, record, title: players.join(", "), status, changed: Date.now(), job: job === "play" ? job : undefined };
}

/** What the list of games says of a record, if it can be kept. */
export async function summaryOf({ job, record }: Pick<Game, "job" | "record">) {
  const kept = await ask(job ?? "keep", { document: record });
  return "refused" in kept ? null : { title: kept.sheet.players.join(", "), status: kept.sheet.status };
}

/** Begins a game, or to keep a record, and goes to it. If it cannot, it says why. */
export async function begin<J extends Job>(job: J, request: Request<J>, { replace = true } = {}) {
  const kept = await send(job, request);
  if ("refused" in kept) return kept.refused;
  const game = gameOf(newId(), job, kept.sheet);
  await save(game);
  askToPersist();
  goTo(addressOf(game), { replace });
  return undefined;
}

export class Keeping<J extends Job> extends Shared<Kept<J>> {
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** Counts the surprises. Taps that were made before one were meant for a table that never came about. */
  #surprises = 0;

  constructor(
    readonly job: J,
    readonly id: string,
  ) {
    super({});
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(task);
    this.#queue = done;
    return done;
  }

  /** Takes up the game as the device has it. */
  refresh() {
    const copy = copies.get(this.id);
    copies.delete(this.id);
    if (copy)
      return goTo(`${addressOf({ id: copy, job: this.job === "play" ? "play" : undefined })}?copy`, { replace: true });
    this.#inTurn(() =>
      this.#reload().catch((error) => {
        if (!this.value.now) this.set({ failure: { why: messageOf(error) } });
      }),
    );
  }

  async #reload() {
    const [game, { now }] = [await load(this.id), this.value];
    const wasCleared = expected.value.includes(this.id);
    if (!game && now) {
      const how = wasCleared ? "The browser has cleared this game away" : "This game is no longer on the device";
      return this.set({ now, news: `${how}. Playing on saves it again.` });
    }
    if (!game) throw new Error(wasCleared ? "the browser has cleared it away" : "it is not on this device");
    if (game.record === now?.sheet.record) return;
    const kept = await ask<J, Accepted<J> | { refused: Refused }>(this.job, { document: game.record } as Request<J>);
    this.#surprises++;
    if ("refused" in kept) {
      const { message, errors } = kept.refused;
      return this.set({ failure: { why: errors[0]?.message ?? message, record: game.record } });
    }
    this.set({ now: kept, news: now && "This game was changed in another tab, and is now up to date." });
  }

  /** Says whether the referee accepted it. Turns may be tapped ahead, and wait in order. */
  play(asked: Asking<J>): Promise<boolean> {
    return this.#change(asked, () => ({}));
  }

  /** Anything but a turn. It is ignored while another act is under way, and the record can be put back afterwards. */
  async act(asked: Asking<J>): Promise<boolean> {
    return this.#waiting === 0 && this.#change(asked, (earlier, record) => ({ earlier: [...earlier, record] }));
  }

  putBack() {
    const document = this.value.earlier?.at(-1);
    if (document && this.#waiting === 0) this.#change({ document }, (earlier) => ({ earlier: earlier.slice(0, -1) }));
  }

  dismiss() {
    this.set({ ...this.value, refused: undefined });
  }

  #change(asked: Asking<J> | { document: string }, after: (earlier: string[], record: string) => Kept<J>) {
    const surprises = this.#surprises;
    this.#waiting++;
    const change = async () => {
      const { now, refused, earlier = [] } = this.value;
      if (!now) return false;
      if (surprises !== this.#surprises) {
        const late = refusal("The table changed while that was being tapped. Look at it, and tap it again.");
        this.set({ ...this.value, refused: refused ?? late });
        return false;
      }
      const { record } = now.sheet;
      const kept = await send(this.job, { document: record, ...asked } as Request<J>);
      if ("refused" in kept) {
        this.#surprises++;
        this.set({ now, earlier, refused: { ...kept.refused, asked: asked as Asking<J> } });
        return false;
      }
      const isChanged = kept.sheet.record !== record;
      if (isChanged) await save(gameOf(this.id, this.job, kept.sheet), record);
      this.set({ now: kept, ...(isChanged ? after(earlier, record) : { earlier }) });
      return true;
    };
    return this.#inTurn(() => change().finally(() => this.#waiting--));
  }
}

export function useKeeping<J extends Job>(job: J, id: string): Keeping<J> {
  const keeping = useMemo(() => new Keeping(job, id), [job, id]);
  useShared(keeping);
  useEffect(() => {
    keeping.refresh();
    return news.watch(() => keeping.refresh());
  }, [keeping, useAttempt()]);
  return keeping;
}
