// How to start each browser, and where the command is.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const wazir = process.env.WAZIR ?? assert.fail("set WAZIR to the path of the command");

/** @param {string[]} names */
const installed = (names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);

/** @type {[string, () => import("puppeteer-core").LaunchOptions][]} */
export const BROWSERS = [
  [
    "Chromium",
    () => ({
      executablePath: installed(["chromium", "chromium-browser"]),
      args: ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-background-networking"],
    }),
  ],
  ["Firefox", () => ({ browser: "firefox", executablePath: installed(["firefox-esr", "firefox"]) })],
];

/**
 * @param {import("puppeteer-core").Page} page
 * @param {number} width
 * @param {number} height
 */
export const setSize = (page, width, height) =>
  page.setViewport({ width, height }).catch((/** @type {Error} */ error) => {
    // Older releases of Firefox take the size, and refuse the orientation that is sent with it.
    if (!error.message.includes("setScreenOrientationOverride")) throw error;
  });
