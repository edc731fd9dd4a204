import { useEffect, useState } from "preact/hooks";

export type Offline = "loading" | "ready" | "outdated" | "unavailable";

/** The worker first fetches whatever its cache has lost. */
function hasWholeSite(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("fill", [port2]);
  });
}

/** Has the site kept on the device, and says how far that has got. */
export function useOffline(): Offline {
  const [offline, setOffline] = useState<Offline>("loading");
  useEffect(() => {
    function follow(registration: ServiceWorkerRegistration) {
      const update = async () => {
        const { installing, waiting, active } = registration;
        for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", update);
        if (!(installing || waiting || active)) return setOffline("unavailable");
        if (active?.state !== "activated") return;
        const isWhole = waiting === null && (await hasWholeSite(active));
        setOffline(registration.waiting ? "outdated" : isWhole ? "ready" : "unavailable");
      };
      registration.addEventListener("updatefound", update);
      addEventListener("online", update);
      update();
    }
    Promise.resolve()
      .then(() => navigator.serviceWorker.register("service-worker.js"))
      .then(follow, () => setOffline("unavailable"));
  }, []);
  return offline;
}
