// Starts a real browser through WebDriver, with a window of an exact size.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Builder } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";
import firefox from "selenium-webdriver/firefox.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

/** With every path given, Selenium has nothing to download. */
function program(...names) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}

async function startChromium({ downloads }) {
  const options = new chrome.Options()
    .setChromeBinaryPath(process.env.CHROMIUM || program("chromium", "chromium-browser", "google-chrome"))
    .addArguments("--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run", "--disable-quic")
    .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
    .addArguments(...(process.getuid?.() === 0 ? ["--no-sandbox"] : []))
    .setUserPreferences({ "download.default_directory": downloads });
  const driver = chrome.Driver.createSession(options, new chrome.ServiceBuilder(program("chromedriver")).build());
  await driver.getSession();
  const resize = (width, height) =>
    driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 1,
      mobile: false,
    });
  return { driver, resize, stop: () => driver.quit() };
}

async function startFirefox({ downloads }) {
  const options = new firefox.Options()
    .setBinary(program("firefox-esr", "firefox"))
    .addArguments("--headless")
    .setPreference("browser.download.folderList", 2)
    .setPreference("browser.download.dir", downloads)
    .setPreference("browser.download.alwaysOpenPanel", false)
    .setPreference("dom.storageManager.prompt.testing", true)
    .enableBidi();
  const driver = firefox.Driver.createSession(options, new firefox.ServiceBuilder(program("geckodriver")).build());
  const bidi = await driver.getBidi();
  // Its window cannot be made as narrow as a phone.
  const resize = async (width, height) => {
    const params = { context: await driver.getWindowHandle(), viewport: { width, height } };
    await bidi.send({ method: "browsingContext.setViewport", params });
  };
  return { driver, resize, stop: () => driver.quit() };
}

/** It needs a display, such as xvfb-run's. */
async function startWebKit() {
  const port = await findFreePort();
  // With no GPU the compositor runs on Mesa's software OpenGL, which now and then crashes the browser.
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const server = spawn(program("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" });
  const address = `http://127.0.0.1:${port}`;
  try {
    await waitForServer(address, 30_000);
    const driver = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
    const resize = async (width, height) => {
      const [across, down] = await driver.executeScript("return [outerWidth - innerWidth, outerHeight - innerHeight]");
      await driver
        .manage()
        .window()
        .setRect({ width: width + across, height: height + down });
    };
    const stop = () => driver.quit().finally(() => server.kill() && once(server, "exit"));
    return { driver, resize, stop };
  } catch (error) {
    server.kill();
    throw error;
  }
}

export const BROWSERS = { chromium: startChromium, firefox: startFirefox, webkit: startWebKit };
