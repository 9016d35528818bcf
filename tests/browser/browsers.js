// Opens the page of `wazir compare --report` in headless Chromium and Firefox. WAZIR is the command's
// path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {(report: string, check: (page: Page) => Promise<void>) => Promise<void>} Open */

export const SHOWN = ".panel:not([hidden])";

const wazir = process.env.WAZIR ?? assert.fail("set WAZIR to the path of the command");
export const folder = mkdtempSync(join(tmpdir(), "wazir-report-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * Writes the report of a comparison, and gives its path.
 * @param {string} name
 * @param {string[]} args
 */
export function compare(name, args) {
  const report = join(folder, `${name}.html`);
  execFileSync(wazir, ["compare", ...args, "--runs", "1", "--report", report], { stdio: "pipe" });
  return report;
}

/** @param {string[]} names */
const installed = (names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);

/**
 * @param {Page} page
 * @param {string} selector
 */
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent ?? ""));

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
 * Defines the same tests for each browser. `open` checks a report, and fails on any error or request.
 * @param {typeof BROWSERS} browsers
 * @param {(open: Open) => void} define
 */
export function inEach(browsers, define) {
  for (const [name, options] of browsers) {
    describe(name, () => {
      /** @type {import("puppeteer-core").Browser} */
      let browser;
      before(async () => void (browser = await puppeteer.launch({ ...options(), timeout: 120_000 })));
      after(() => browser.close());

      define(async (report, check) => {
        const url = pathToFileURL(report).href;
        const page = await browser.newPage();
        /** @type {string[]} */
        const faults = [];
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(String(error)));
        page.on("request", (request) => {
          if (!/^(data|blob):/.test(request.url()) && request.url() !== url) faults.push(request.url());
        });
        await page.setViewport({ width: 1280, height: 720 });
        await page.goto(url);
        await page.waitForSelector("#replay.ready, #solutions");
        await check(page);
        await page.close();
        assert.deepEqual(faults, []);
      });
    });
  }
}
