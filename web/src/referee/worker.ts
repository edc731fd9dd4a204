// The referee's own thread: a request in, its answer out, both as JSON.

import load, { serve } from "../../target/bound/referee.js";

export type Reply = { answer: string } | { failure: string };

const loaded = load({ module_or_path: "referee.wasm" });

async function reply(request: string): Promise<Reply> {
  try {
    await loaded;
  } catch (error) {
    return { failure: `The referee could not be loaded (${error}).` };
  }
  try {
    return { answer: serve(request) };
  } catch (error) {
    return { failure: `The referee stopped before it had an answer (${error}).` };
  }
}

addEventListener("message", async ({ data }: MessageEvent<string>) => postMessage(await reply(data)));
