import { useEffect, useState } from "preact/hooks";
import { Shared, useShared } from "../shell/shared-value";
import { Thread } from "./thread";
import type { Answers, Requests, Summary } from "./types";

export type Command = Requests["command"];
export type Request<C extends Command> = Omit<Extract<Requests, { command: C }>, "command">;
/** The site never asks `check` for its summary. */
export type Answer<C extends Command> = Exclude<Answers[C], Summary>;

// Searches have a thread of their own, so that a tap never waits behind one.
const quick = new Thread();
const slow = new Thread();
const SEARCHES: Command[] = ["moves", "compare", "mend", "review", "hint", "standings"];

/** The first value of the command's output. A request for another format than JSON says so with `Output`. */
export async function ask<C extends Command, Output = Answer<C>>(
  command: C,
  request: Request<C>,
  signal?: AbortSignal,
) {
  const thread = SEARCHES.includes(command) ? slow : quick;
  const served: { output: Output[]; remarks?: string[] } | { error: string } = JSON.parse(
    await thread.answer(JSON.stringify({ command, ...request }), signal),
  );
  if ("error" in served) throw new Error(served.error);
  if (served.output.length === 0) throw new Error(served.remarks?.[0] ?? "The referee has no answer to that.");
  return served.output[0];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Asked<T> {
  /** The answer to this very request, once there is one. */
  answer?: T | undefined;
  /** The last answer to any request, for what would otherwise flicker. Never for a verdict. */
  latest?: T | undefined;
  failure?: string | undefined;
}

const attempts = new Shared(0);

/** Has everything on the screen ask its question again. */
export function askAgain() {
  attempts.set(attempts.value + 1);
}

/** Changes with each `askAgain`. */
export function useAttempt(): number {
  return useShared(attempts);
}

addEventListener("online", askAgain);

/** Asks whenever the request changes, and withdraws the question before it. Without a request it asks nothing. */
export function useAnswer<C extends Command, Output = Answer<C>>(
  command: C,
  request: Request<C> | null | undefined | false,
): Asked<Output> {
  const key = request && JSON.stringify(request);
  const [last, setLast] = useState<{ key: string; answer?: Output; failure?: string }>();
  const attempt = useAttempt();
  useEffect(() => {
    if (!request || !key || (last?.key === key && !last.failure)) return;
    const asking = new AbortController();
    ask<C, Output>(command, request, asking.signal).then(
      (answer) => asking.signal.aborted || setLast({ key, answer }),
      (error) => asking.signal.aborted || setLast({ key, failure: messageOf(error) }),
    );
    return () => asking.abort();
  }, [command, key, attempt]);
  return last && last.key === key ? { ...last, latest: last.answer } : { latest: last?.answer };
}

/** Where a command has nothing to say of a record, it gives the report of `check`. This keeps only its own answer. */
export function own<T extends object, Key extends string>(answer: T | undefined, key: Key) {
  return answer && key in answer ? (answer as Extract<T, Record<Key, unknown>>) : undefined;
}
