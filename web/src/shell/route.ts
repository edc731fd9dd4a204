// Where the user is. The address's fragment names the page: `#job`, `#job/part` or `#job?query`. The steps taken
// within a page, such as opening the move builder, are entries of the history, so Back and a reload respect them.

import { useEffect, useMemo } from "preact/hooks";
import { Shared, useShared } from "./shared-value";

export interface Route {
  job: string;
  part: string;
  query: string;
  /** Tells two visits to one address apart. */
  visit: number;
}

/** How long to wait for the browser to go back, in case its history no longer has that entry. */
const TRAVEL_MS = 3000;

let visits = 0;
let shown = location.hash;
let changes: Promise<unknown> = Promise.resolve();
let onArrival: (() => void) | null = null;

function visited(): Route {
  const [path, ...query] = location.hash.slice(1).split("?");
  const [job, ...part] = path.split("/");
  // A link at the end of a sentence is often followed with its punctuation.
  const bare = (text: string) => text.replace(/[.,;:!?)\]}>'"”’]+$/, "");
  return { job: bare(job) || "dispute", part: bare(part.join("/")), query: bare(query.join("?")), visit: ++visits };
}

const stepsTaken = (): string[] => history.state?.steps ?? [];
const route = new Shared(visited());
const steps = new Shared(stepsTaken());

addEventListener("popstate", () => {
  if (onArrival) return onArrival();
  if (location.hash !== shown) route.set(visited());
  shown = location.hash;
  steps.set(stepsTaken());
});

/** Going back takes time, so changes to the history wait their turn. The screen does not wait for them. */
function changeHistory(change: () => unknown) {
  // Safari refuses a change if there have been too many. The next one puts the address right.
  changes = changes.then(change).catch(() => {});
}

function goBack(entries: number): Promise<void> {
  return new Promise((resolve) => {
    const arrive = () => {
      clearTimeout(timer);
      [onArrival, shown] = [null, location.hash];
      resolve();
    };
    const timer = setTimeout(arrive, TRAVEL_MS);
    onArrival = arrive;
    history.go(-entries);
  });
}

export function useRoute(): Route {
  return useShared(route);
}

/** Makes the address say where the user is, without going anywhere. */
export function showAddress(hash: string) {
  changeHistory(() => {
    history.replaceState(history.state, "", hash);
    shown = location.hash;
  });
}

/** Goes to another page. With `replace`, Back will not return to this one. */
export function goTo(hash: string, { replace = false } = {}) {
  if (replace) leaveSteps();
  changeHistory(() => (replace ? location.replace(hash) : location.assign(hash)));
}

function enter(name: string) {
  if (steps.value.includes(name)) return;
  const state = { steps: [...steps.value, name] };
  steps.set(state.steps);
  changeHistory(() => history.pushState(state, ""));
}

function leave(name: string) {
  const at = steps.value.indexOf(name);
  if (at < 0) return;
  const entries = steps.value.length - at;
  steps.set(steps.value.slice(0, at));
  changeHistory(() => goBack(entries));
}

/** Goes back to the page itself. */
export function leaveSteps() {
  leave(steps.value[0]);
}

export interface Step {
  isOpen: boolean;
  open(): void;
  /** Also closes the steps that were taken after it. */
  close(): void;
}

/** A screen within a page. If it is not `possible`, as when what it showed is gone, it closes. */
export function useStep(name: string, possible = true): Step {
  const isTaken = useShared(steps).includes(name);
  useEffect(() => {
    if (isTaken && !possible) leave(name);
  }, [isTaken, possible]);
  const isOpen = isTaken && possible;
  return useMemo(() => ({ isOpen, open: () => enter(name), close: () => leave(name) }), [name, isOpen]);
}
