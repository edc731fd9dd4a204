// Measures how long the referee thinks, with Chromium's processor slowed fourfold. The slowing does not reach workers,
// so the worker's script is run in a page.

import { tmpdir } from "node:os";
import { SAMPLES, samplesForReview } from "../src/referee/effort.js";
import { BROWSERS } from "./browsers.mjs";
import { serveSite } from "./server.mjs";

/** Runs in the page: plays a game, in which the person takes the first hint, and times each request. */
async function timeGame(opponents, seed, samples) {
  const times = { turn: [], hint: [] };
  const ask = (kind, request) =>
    new Promise((resolve) => {
      const start = performance.now();
      window.postMessage = ({ answer }) => {
        times[kind] = [...(times[kind] ?? []), performance.now() - start];
        resolve(JSON.parse(answer).output[0]);
      };
      dispatchEvent(new MessageEvent("message", { data: JSON.stringify(request) }));
    });
  const begin = { name: "You", opponents, level: "hard", seed, date: "2026-01-01" };
  let played = await ask("deal", { command: "play", rules: "chennai", begin });
  while (played.due !== "over") {
    const document = played.sheet.record;
    const hint = async (move) =>
      (await ask("hint", { command: "hint", document, move, samples: samples.hint })).choices[0].move;
    let act = played.due === "show" ? "show" : { advance: samples.turn };
    if (played.due === "turn") {
      const first = await hint();
      act = { turn: JSON.stringify(first.draw && !first.discard ? await hint({ draw: played.drawn }) : first) };
    }
    played = await ask(act.advance ? "turn" : "own", { command: "play", document, act });
  }
  const { record, games } = played.sheet;
  window.review = async (samples) => {
    await ask("review", { command: "review", document: record, grade: true, player: "You", samples });
    return times;
  };
  return games[0].steps.length;
}

const server = await serveSite();
server.replaced.set("timed.html", '<!doctype html><script src="worker.js"></script>');
const { driver, stop } = await BROWSERS.chromium({ downloads: tmpdir() });
try {
  await driver.manage().setTimeouts({ script: 600_000 });
  await driver.get(`${server.address}timed.html`);
  await driver.sendDevToolsCommand("Emulation.setCPUThrottlingRate", { rate: 4 });
  for (const opponents of [1, 3, 5]) {
    const games = [];
    for (const seed of [1, 2, 3]) {
      const steps = await driver.executeScript(timeGame, opponents, seed, SAMPLES);
      games.push(await driver.executeScript("return review(arguments[0])", samplesForReview(steps)));
    }
    const figures = ["turn", "hint", "review"].map((kind) => {
      const all = games.flatMap((times) => times[kind]).sort((one, other) => one - other);
      return `${kind}: median ${Math.round(all[all.length >> 1])} ms, longest ${Math.round(all.at(-1))} ms`;
    });
    console.log(`${opponents + 1} players. ${figures.join("; ")}`);
  }
} finally {
  await stop();
  server.stop();
}
