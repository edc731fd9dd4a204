// Keeps the whole site on the device. A new version takes over once no tab is open on the old one, so that a page
// never meets a referee of another version.

declare const self: ServiceWorkerGlobalScope;
/** Both are filled in by the build. Each file comes with its hash. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

// Other sites may share the origin, and its caches.
const PREFIX = `vazhushal ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** Fetches the files that the cache lacks. It fails if the host has another version of one, as during an upload. */
async function fill() {
  const cache = await caches.open(CACHE);
  const fetchIfMissing = async ([file, integrity]: [string, string]) => {
    if (await cache.match(file, { ignoreVary: true })) return;
    await cache.add(new Request(file, { cache: "no-cache", integrity }));
  };
  await Promise.all(Object.entries(FILES).map(fetchIfMissing));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const file = address.pathname.replace(/\/index\.html$/, "/");
  const kept = caches.match(address.origin + file, { cacheName: CACHE, ignoreVary: true });
  return (await kept.catch(() => null)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
// A page asks whether the whole site is on the device.
self.addEventListener("message", (event) => {
  const reply = (isWhole: boolean) => () => event.ports[0].postMessage(isWhole);
  event.waitUntil(fill().then(reply(true), reply(false)));
});

export {};
