// Keeps the whole site on the device. A new version takes over once no tab is open on the old one, so that a page
// never meets a referee of another version.

declare const self: ServiceWorkerGlobalScope;
/** Both are filled in by the build. */
declare const FILES: string[];
declare const VERSION: string;

// Other sites may share the origin, and its caches.
const PREFIX = `vazhushal ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function fill() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const file = address.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address.origin + file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

export {};
