// The address's fragment: `#job`, `#job/part` or `#job?query`.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Route {
  job: string;
  part: string;
  query: string;
  /** Tells two visits to one address apart. */
  visit: number;
}

let visits = 0;

function current(): Route {
  const [path, ...query] = location.hash.slice(1).split("?");
  const [job, ...part] = path.split("/");
  return { job: job || "dispute", part: part.join("/"), query: query.join("?"), visit: ++visits };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** Makes the address say where the user is, without going anywhere. */
export function showAddress(hash: string) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Safari limits how often this is done. The next change puts the address right.
  }
}
