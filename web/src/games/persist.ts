// Whether the browser has promised not to clear the site's storage of its own accord.

import { useEffect } from "preact/hooks";
import { Shared, useShared } from "../shell/shared-value";

const promised = new Shared<boolean | undefined>(undefined);

async function ask(question: "persist" | "persisted") {
  try {
    promised.set(await navigator.storage[question]());
  } catch {
    promised.set(false);
  }
}

/** Some browsers put the question to the user, so it is asked only when a game has just been stored. */
export function askToPersist() {
  ask("persist");
}

export function usePersisted(): boolean | undefined {
  useEffect(() => void ask("persisted"), []);
  return useShared(promised);
}
