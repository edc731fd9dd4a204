// Conveniences that may be forgotten, such as the last rules chosen. Games are kept by score/store.ts.

type Span = "localStorage" | "sessionStorage";

export function recall<T>(span: Span, key: string, otherwise: T): T {
  try {
    return JSON.parse(window[span].getItem(`vazhushal ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Says whether the browser took it. If not, what was there before is forgotten too, since it is out of date. */
export function remember(span: Span, key: string, value: unknown): boolean {
  try {
    window[span].removeItem(`vazhushal ${key}`);
    window[span].setItem(`vazhushal ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
