import { useEffect, useState } from "preact/hooks";

export type Offline = "loading" | "ready" | "outdated" | "unavailable";

/** Has the site kept on the device, and says how far that has got. */
export function useOffline(): Offline {
  const [offline, setOffline] = useState<Offline>("loading");
  useEffect(() => {
    function follow(registration: ServiceWorkerRegistration) {
      const update = () => {
        const { installing, waiting, active } = registration;
        for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", update);
        if (active?.state === "activated") setOffline(waiting ? "outdated" : "ready");
        else if (!(installing || waiting || active)) setOffline("unavailable");
      };
      registration.addEventListener("updatefound", update);
      update();
    }
    Promise.resolve()
      .then(() => navigator.serviceWorker.register("service-worker.js"))
      .then(follow, () => setOffline("unavailable"));
  }, []);
  return offline;
}
