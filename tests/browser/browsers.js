// Opens pages in headless Chromium and Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { BROWSERS, setSize, wazir } from "./launch.js";

export { BROWSERS };

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {(address: string, check: (page: Page) => Promise<void>) => Promise<void>} Open */

export const SHOWN = ".panel:not([hidden])";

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

/**
 * @param {Page} page
 * @param {string} selector
 */
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent ?? ""));

/**
 * Defines the same tests for each browser. `open` checks the page at a path or a URL, as a new visitor,
 * and fails on any error or request.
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

      define(async (address, check) => {
        const url = address.startsWith("http:") ? address : pathToFileURL(address).href;
        const visitor = await browser.createBrowserContext();
        const page = await visitor.newPage();
        /** @type {string[]} */
        const faults = [];
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(String(error)));
        page.on("request", (request) => {
          if (!/^(data|blob|about):/.test(request.url()) && request.url().replace(/#.*/, "") !== url) faults.push(request.url());
        });
        await setSize(page, 1280, 720);
        await page.goto(url);
        await page.waitForSelector("#replay.ready, #solutions, [data-answer=shown]");
        await check(page).finally(() => visitor.close());
        assert.deepEqual(faults, []);
      });
    });
  }
}
