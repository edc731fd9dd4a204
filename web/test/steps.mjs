// What several cases do.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { eventually } from "./user.mjs";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const fixture = (name) => readFileSync(inRepository(`fixtures/${name}`), "utf8");

/** What the command line makes of a record. */
export function commandLine(command, record, ...flags) {
  const program = process.env.VAZHUSHAL ?? inRepository("target/debug/vazhushal");
  const { stdout, error } = spawnSync(program, [command, "--format", "json", ...flags], { input: record });
  if (error) throw error;
  const values = stdout.toString().trim().split("\n").map(JSON.parse);
  return values.length > 1 ? values : values[0];
}

/** The first player deals. */
export async function beginGame(user, { players = ["Meena", "Ravi"], rules = [], deal = "9D" } = {}) {
  await user.visit("#score");
  await user.tap("New game");
  for (const [seat, name] of players.entries()) {
    if (seat > 1) await user.tap("Add a player");
    await user.paste(`input[aria-label="Player ${seat + 1}"]`, name);
  }
  if (rules.length > 0) await user.tap("Erase rules", ...rules, "Done");
  await user.tap("Next: the deal");
  await user.keys(deal);
  await user.tap("Start");
  await user.sees("Turn 1", ".prompt");
}

export async function keepRecord(user, record) {
  await pasteRecord(user, record);
  await user.tap("Keep its score");
  await user.sees("‹ Games");
}

export async function chooseFile(user, { folder }, name, bytes) {
  writeFileSync(join(folder, name), bytes);
  await eventually(async () =>
    (await user.driver.findElement({ css: "input[type=file]" })).sendKeys(join(folder, name)),
  );
}

export async function pasteRecord(user, record) {
  await user.visit("#open");
  await user.sees(/Close|Check it/);
  if (!(await user.read("main")).includes("Check it")) await user.tap("Close");
  await user.paste("textarea", record);
  await user.tap("Check it");
}

/** Taps the button that downloads, and gives the file's text. */
export async function download(user, { downloads: folder, browser }, button = "Download") {
  if (browser === "webkit") return downloadInPage(user, button);
  await user.tap(button);
  return eventually(() => {
    const names = readdirSync(folder);
    const file = join(folder, names.find((name) => /^[^.].*\.(yaml|csv|html)$/.test(name)) ?? "nothing yet");
    const text = readFileSync(file, "utf8");
    if (!text || names.some((name) => /\.(part|crdownload)$/.test(name))) throw new Error("it is still being written");
    rmSync(file);
    return text;
  });
}

/** WebKit's driver cannot say where a download goes, so it is caught on its way out. */
async function downloadInPage(user, button) {
  await user.run(() => {
    URL.createObjectURL = (blob) => {
      window.downloaded = blob;
      return "";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await user.tap(button);
  return user.run(() => window.downloaded.text());
}
