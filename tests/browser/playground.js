// Uses the playground as a visitor would. PLAYGROUND is the path of the built page.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { until } from "./waiting.js";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{config: string, input?: string, files?: [string, string][], view?: string}} Work */

export const PLAYGROUND = process.env.PLAYGROUND ?? assert.fail("set PLAYGROUND to the path of the built page");

/** @param {Work} work */
export const hashOf = (work) => `#1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;

/**
 * Does something that changes the work, and waits for the answer to follow.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function answered(page, action) {
  await page.evaluate(() => delete document.body.dataset.answer);
  await action();
  await page.waitForSelector("[data-answer=shown]", { timeout: 120_000 });
}

/**
 * @param {Page} page
 * @param {Work} work
 */
export const follow = (page, work) => page.evaluate((hash) => void (location.hash = hash), hashOf(work));

/**
 * @param {Page} page
 * @param {Work} work
 */
export const load = (page, work) => answered(page, () => follow(page, work));

/**
 * @param {Page} page
 * @param {string} selector
 */
export const text = (page, selector) => page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);

/**
 * Waits until an element's text matches.
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export async function shows(page, selector, pattern) {
  await until(async () => pattern.test(await text(page, selector)));
  assert.match(await text(page, selector), pattern);
}

/**
 * The text of the file that a button would save.
 * @param {Page} page
 * @param {"config" | "picture" | "output" | "report"} what
 * @returns {Promise<string>}
 */
export const saved = (page, what) =>
  page.evaluate(
    (id) =>
      new Promise((resolve) => {
        const [create, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
        URL.createObjectURL = (blob) => {
          resolve(/** @type {Blob} */ (blob).text());
          URL.createObjectURL = create;
          return "";
        };
        HTMLAnchorElement.prototype.click = () => void (HTMLAnchorElement.prototype.click = click);
        document.getElementById(id)?.click();
      }),
    `save-${what}`,
  );

/**
 * Gives a function that says where a cell is on the screen. The board has these rows and columns of squares,
 * which count from 1.
 * @param {Page} page
 * @param {[number, number]} size
 */
export async function locator(page, [rows, cols]) {
  const { x, y, width, height } = await page.evaluate(() => {
    const cells = document.querySelector("#board > svg:last-child .cells");
    const ground = cells?.querySelector("image") ?? cells;
    return /** @type {DOMRect} */ (ground?.getBoundingClientRect().toJSON());
  });
  /** @type {(row: number, col: number) => [number, number]} */
  return (row, col) => [Math.round(x + ((col - 0.5) * width) / cols), Math.round(y + ((row - 0.5) * height) / rows)];
}

/**
 * @param {Page} page
 * @param {[number, number][]} points
 */
export async function drag(page, [first, ...rest]) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point);
  await page.mouse.up();
}
