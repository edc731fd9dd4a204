// The referee's own thread: a request in, its answer out, both as JSON.

import { XzReadableStream } from "xz-decompress";
import load, { serve } from "../../target/bound/referee.js";

/** A failure with no reason is that the referee could not be loaded. */
export type Reply = { answer: string } | { failure: string | null };

async function start() {
  const { ok, body } = await fetch("referee.wasm.xz");
  if (!ok || !body) throw new Error("the module is missing");
  // The browser compiles it as it is unpacked.
  const headers = { "Content-Type": "application/wasm" };
  await load({ module_or_path: new Response(new XzReadableStream(body), { headers }) });
}

const loaded = start();

async function reply(request: string): Promise<Reply> {
  try {
    await loaded;
  } catch {
    return { failure: null };
  }
  try {
    return { answer: serve(request) };
  } catch (error) {
    return { failure: `The referee stopped before it had an answer (${error}).` };
  }
}

addEventListener("message", async ({ data }: MessageEvent<string>) => postMessage(await reply(data)));
