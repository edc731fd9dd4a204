// What outlasts a reload, apart from the games, which games/store.ts keeps: settings on the device, and work in
// progress in the tab.

import { Shared, useShared } from "./shared-value";

type Span = "localStorage" | "sessionStorage";

const all = new Map<string, Remembered<unknown>>();

export class Remembered<T> extends Shared<T> {
  /** False while the browser has refused the value, so that it is only in memory. */
  isStored = true;

  constructor(
    readonly span: Span,
    readonly key: string,
    readonly otherwise: T,
  ) {
    super(otherwise);
    this.load();
  }

  load() {
    try {
      super.set(JSON.parse(window[this.span].getItem(this.key) ?? "null") ?? this.otherwise);
    } catch {
      // The browser allows no storage, or holds something that the site did not write.
    }
  }

  set(value: T) {
    try {
      // If the new value is refused, the old one must not come back.
      window[this.span].removeItem(this.key);
      window[this.span].setItem(this.key, JSON.stringify(value));
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
    super.set(value);
  }
}

export function remembered<T>(span: Span, name: string, otherwise: T): Remembered<T> {
  const key = `vazhushal ${name}`;
  if (!all.has(key)) all.set(key, new Remembered<unknown>(span, key, otherwise));
  return all.get(key) as Remembered<T>;
}

// Another tab has changed a setting.
addEventListener("storage", ({ key }) => all.get(key ?? "")?.load());

/** As `useState`, but it lasts as long as the tab. `null` forgets it. */
export function useDraft<T>(name: string, otherwise: T): [T, (value: T | null) => void] {
  const draft = remembered<T | null>("sessionStorage", name, null);
  return [useShared(draft) ?? otherwise, (value) => draft.set(value)];
}

/** A draft that means something only while `basis`, such as a game's record, is as it was. */
export function useDraftOn<T>(name: string, basis: string, otherwise: T): [T, (value: T | null) => void] {
  const [draft, set] = useDraft<{ basis: string; value: T } | null>(name, null);
  return [draft?.basis === basis ? draft.value : otherwise, (value) => set(value === null ? null : { basis, value })];
}
