// Takes docs/web.png: three screens of the built site, side by side.

import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { BROWSERS } from "./browsers.mjs";
import { serveSite } from "./server.mjs";
import { beginGame } from "./steps.mjs";
import { User } from "./user.mjs";

const [WIDTH, HEIGHT, GAP] = [375, 740, 24];

const server = await serveSite();
const { driver, resize, stop } = await BROWSERS.chromium({ downloads: tmpdir() });
const user = new User(driver, server.address);
const screens = [];

async function capture() {
  await driver.actions().move({ x: 0, y: 0 }).pause(500).perform();
  screens.push(await driver.takeScreenshot());
}

try {
  await resize(WIDTH, HEIGHT);
  await driver.sendDevToolsCommand("Emulation.setScrollbarsHidden", { hidden: true });
  await user.visit("#dispute?rules=chennai&players=2&hand=8D-10D-6S-6C-3C-2H-KS&line=6H-QH-JD-9D&under=2S&v=1");
  await user.tap("Judge a move");
  await user.cards(".source", "6H");
  await user.cards(".loose", "6S 6C");
  await user.tapIn(".tray", "Discard");
  await user.cards(".loose", "3C");
  await user.sees("nearest legal move");
  await capture();

  await user.tap("Play", "Teach me", "Let’s play", "Draw");
  await user.tapIn(".tray", "New meld");
  await user.cards(".loose", "4H 5H 6H");
  await user.tapIn(".tray", "Discard");
  await user.cards(".loose", "JH");
  await user.tap("End turn");
  await user.sees("You can wipe");
  await capture();

  const features = [{ name: "prefers-color-scheme", value: "dark" }];
  await driver.sendDevToolsCommand("Emulation.setEmulatedMedia", { features });
  await beginGame(user, { rules: ["Chennai"], deal: "9D 2S" });
  await user.tap("Type");
  for (const turn of ["7s", "w2, 8 9 10d, ac", "456h, qh qs jk, kc", "4c"]) {
    await user.type("The turn in shorthand", turn);
    await user.tapIn(".tray", "Play");
  }
  await user.sees("Turn 5");
  await user.tap("Type");
  await user.keys("J");
  await capture();

  await driver.get("about:blank");
  await resize(3 * WIDTH + 4 * GAP, HEIGHT + 2 * GAP);
  const layOut = (pictures, gap) => {
    document.body.style = `display: flex; gap: ${gap}px; margin: ${gap}px; background: #3d2918`;
    for (const picture of pictures) {
      const image = document.body.appendChild(new Image());
      image.src = `data:image/png;base64,${picture}`;
      image.style.borderRadius = "14px";
    }
    return Promise.all([...document.images].map((image) => image.decode()));
  };
  await user.run(layOut, screens, GAP);
  writeFileSync(new URL("../../docs/web.png", import.meta.url), await driver.takeScreenshot(), "base64");
} finally {
  await stop();
  server.stop();
}
