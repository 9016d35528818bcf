// The report on the first stored case of every bundled problem that searches.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { BROWSERS, SHOWN, compare, inEach, texts } from "./browsers.js";

/** @typedef {import("puppeteer-core").Page} Page */

const PROBLEMS = fileURLToPath(new URL("../../problems", import.meta.url));

/**
 * What a problem's config says that its report must show.
 * @param {string} name
 */
function read(name) {
  const config = readFileSync(join(PROBLEMS, name, "problem.toml"), "utf8");
  const asks = Array.from(config.matchAll(/^ask = "(path|routes|distances)"/gm), ([, ask]) => ask);
  const state = config.match(/^\[state\]\n((?:.+\n)+)/m)?.[1] ?? "";
  const variables = Array.from(state.matchAll(/^(\w+) = \{ (\w+)/gm), ([, name, kind]) => ({ name, kind }));
  // A puzzle's report plays its solution, and has no panels.
  const ask = /^movers = /m.test(config) ? undefined : asks.at(-1);
  return { name, ask, variables, readsCells: /^[^#\n]*\b(there|here)\.value\b/m.test(config) };
}

/**
 * The texts of the first panel's board that can be seen, whether they are its own or shared by all.
 * @param {Page} page
 */
const onBoard = (page) =>
  page.$eval(`${SHOWN} .board`, (board) => {
    const frame = board.getBoundingClientRect();
    const own = Array.from(board.querySelectorAll(".badge, text")).filter((each) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const isWithin = frame.left < x && x < frame.right && frame.top < y && y < frame.bottom;
      return isWithin && getComputedStyle(each).visibility === "visible";
    });
    return [...own, ...document.querySelectorAll("#marks text")].map((each) => each.textContent);
  });

/**
 * Each strategy's count in the table, of the search that is replayed.
 * @param {Page} page
 */
const counted = (page) =>
  page.$$eval("#strategies tr:has(td)", (rows) =>
    Object.fromEntries(
      rows.map((row) => {
        const under = (/** @type {string} */ heading) => row.querySelector(`[data-heading="${heading}"]`)?.textContent;
        return [row.querySelector("th")?.textContent, `${under("in the replay") ?? under("expanded")} expanded`];
      }),
    ),
  );

const problems = readdirSync(PROBLEMS).map(read).filter(({ ask }) => ask);
const reports = problems.map(({ name }) => compare(name, [name, join(PROBLEMS, name, "cases", "1.in")]));

// What a page holds is the same in any browser, so the quicker one will do.
inEach(BROWSERS.slice(0, 1), (open) => {
  for (const [index, { name, ask, variables, readsCells }] of problems.entries()) {
    test(`${name} shows its board, its ends and its state, and counts as its table does`, () =>
      open(reports[index], async (page) => {
        const ground = await page.$eval(`${SHOWN} .ground use`, (use) => use.getBoundingClientRect().toJSON());
        assert.ok(Math.max(ground.width, ground.height) > 250, `${ground.width} by ${ground.height}`);

        const seen = await onBoard(page);
        const [outcome] = await texts(page, `${SHOWN} .outcome`);
        assert.ok(seen.includes("S") || seen.includes("SG"), `${seen}`);
        assert.equal(seen.includes("G") || seen.includes("SG"), ask !== "distances", `${seen}`);
        assert.match(outcome, ask === "distances" ? /^done/ : /^cost/);
        if (readsCells) assert.match((await texts(page, "#key"))[0], /what the rules read of a cell: its value/);
        for (const variable of variables) {
          assert.match(outcome, new RegExp(`at the start: .*${variable.name} = .*at the end: .*${variable.name} = `));
          // Its square is named where it starts and where it ends.
          if (variable.kind === "cell") assert.equal(seen.filter((text) => text === variable.name).length, 2);
        }

        await page.$$eval("#choices input", (boxes) => {
          for (const box of boxes) box.checked = true;
          boxes[0].dispatchEvent(new Event("change"));
        });
        const [names, counts] = [await texts(page, `${SHOWN} b`), await texts(page, `${SHOWN} .count`)];
        const table = Object.entries(await counted(page)).filter(([name]) => !name.startsWith("auto"));
        assert.deepEqual(names.map((name, at) => [name, counts[at]]), table);
      }));
  }
});
