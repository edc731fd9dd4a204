import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".xz": "application/x-xz",
};

const usedPorts = new Set();

/**
 * Serves web/dist from a folder below the root, as many hosts would. Each server has a port, and so a browser's
 * storage, of its own. A file in `replaced` is served as that text, or not at all if it is null.
 */
export async function serveSite() {
  const replaced = new Map();
  const server = createServer(async (request, response) => {
    const name = /^\/club\/([\w.-]*)$/.exec(request.url)?.[1];
    const file = name === "" ? "index.html" : name;
    const built = () => readFile(new URL(`../dist/${file}`, import.meta.url)).catch(() => null);
    const bytes = replaced.has(file) ? replaced.get(file) : await built();
    // With no HTTP cache, only the service worker can make the site work offline.
    if (bytes) response.writeHead(200, { "Content-Type": TYPES[extname(file)], "Cache-Control": "no-store" });
    else response.writeHead(404);
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  if (usedPorts.has(port)) return serveSite().finally(() => server.close());
  usedPorts.add(port);
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${port}/club/`, replaced, stop };
}
