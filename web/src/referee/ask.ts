import { useEffect, useState } from "preact/hooks";
import type { Questions } from "./answers";
import { Thread } from "./thread";

type Command = keyof Questions;
type Request<C extends Command> = Questions[C]["request"];
export type Answer<C extends Command> = Questions[C]["answer"];

// Searches have a thread of their own, so that a tap never waits behind one.
const quick = new Thread();
const slow = new Thread();
const SEARCHES: Command[] = ["choices", "judge", "slips", "repair", "missed"];

export async function ask<C extends Command>(command: C, request: Request<C>, signal?: AbortSignal) {
  const thread = SEARCHES.includes(command) ? slow : quick;
  const served: { output: [Answer<C>] } | { error: string } = JSON.parse(
    await thread.answer(JSON.stringify({ command, ...request }), signal),
  );
  if ("error" in served) throw new Error(served.error);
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

/** Asks whenever the request changes, and withdraws the question before it. `null` asks nothing. */
export function useAnswer<C extends Command>(command: C, request: Request<C> | null): Asked<Answer<C>> {
  const key = request && JSON.stringify(request);
  const [last, setLast] = useState<{ key: string; answer?: Answer<C>; failure?: string }>();
  useEffect(() => {
    if (!request || !key) return;
    const asking = new AbortController();
    ask(command, request, asking.signal).then(
      (answer) => asking.signal.aborted || setLast({ key, answer }),
      (error) => asking.signal.aborted || setLast({ key, failure: messageOf(error) }),
    );
    return () => asking.abort();
  }, [command, key]);
  return last?.key === key ? { ...last, latest: last.answer } : { latest: last?.answer };
}
