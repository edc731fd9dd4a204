import { useLayoutEffect, useReducer } from "preact/hooks";

/** A value that lives outside any component, and tells those who watch it when it changes. */
export class Shared<T> {
  #watchers = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const watcher of this.#watchers) watcher();
  }

  /** Gives the function that stops the watching. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  useLayoutEffect(() => shared.watch(() => redraw(null)), [shared]);
  return shared.value;
}
