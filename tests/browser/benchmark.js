// Times the playground in each browser, beside the command, and checks its answers.
// Usage: WAZIR=target/release/wazir PLAYGROUND=page.html node tests/browser/benchmark.js
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { BROWSERS, setSize, wazir } from "./launch.js";
import { PLAYGROUND, answered, load, locator, saved } from "./playground.js";

/** @typedef {import("puppeteer-core").Page} Page */

const ROUNDS = 3;
const SIDE = 100;
const LARGE = {
  "A king's distances, 3000 x 3000":
    "board = { kind = 'clutter', size = 3000 }\nquery = { ask = 'distances', piece = 'king', fields = ['max'] }",
  "A path over hills, 2000 x 2000":
    "board = { kind = 'hills', size = 2000 }\nquery = { ask = 'path', piece = 'knight', fields = ['cost'] }",
  "A path that pays to turn, 1000 x 1000":
    "board = { kind = 'clutter', size = 1000 }\npieces.car = { moves = 'W', cost = '1 + 5 * (turn > 0)' }\nquery = { ask = 'path', piece = 'car', fields = ['cost'] }",
  "The regions of 3000 x 3000":
    "board = { kind = 'clutter', size = 3000, walls = 0.4 }\nquery = { ask = 'regions', fields = ['count'] }",
  "The ways to place 15 queens": "board.size = 15\nquery = { ask = 'placements', place.queen = 15, fields = ['ways'] }",
  "Every position of eight tiles on ten cells":
    "board = { legend.1-8 = 'wazir', map = \"1234\\n5678\\n..##\" }\nquery = { ask = 'distances', movers = '1-8', fields = ['count'] }",
};

const folder = mkdtempSync(join(tmpdir(), "wazir-benchmark-"));

/**
 * The command's output, and its least time on one thread. It draws the answer, as the page does.
 * @param {string} config
 */
function byCommand(config) {
  writeFileSync(join(folder, "config.toml"), config);
  const args = ["run", "config.toml", "--format", "json", "--threads", "1", "--picture", "picture.svg"];
  const runs = Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    return { output: execFileSync(wazir, args, { cwd: folder, encoding: "utf8" }), ms: performance.now() - began };
  });
  return { output: runs[0].output, ms: Math.min(...runs.map(({ ms }) => ms)) };
}

/**
 * Drags a wall across the board. For each move of the pointer, gives the time until the new answer is laid out.
 * @param {Page} page
 * @param {string} ask
 */
async function dragWall(page, ask) {
  const symbol = (/** @type {number} */ at) => (at === 0 ? "S" : at === SIDE * SIDE - 1 ? "G" : (at * at) % 101 < 15 ? "#" : ".");
  const row = (/** @type {number} */ row) => Array.from({ length: SIDE }, (_, col) => symbol(row * SIDE + col)).join("");
  const map = Array.from({ length: SIDE }, (_, index) => row(index).replace(/(?<=^.{50})#/, ".")).join("\n");
  await load(page, { config: `[board]\nmap = """\n${map}\n"""\n[query]\nask = "${ask}"\npiece = "octile"\n` });
  const at = await locator(page, [SIDE, SIDE]);
  const times = await page.evaluateHandle(() => {
    const [board, all] = [/** @type {Element} */ (document.querySelector("#board")), /** @type {number[]} */ ([])];
    let moved = 0;
    addEventListener("pointermove", () => (moved = performance.now()), { capture: true });
    new MutationObserver((changes) => {
      if (!changes.some((change) => change.addedNodes.length > 0)) return;
      board.lastElementChild?.getBoundingClientRect();
      all.push(performance.now() - moved);
    }).observe(board, { childList: true });
    return all;
  });
  await page.mouse.move(...at(10, 51));
  await answered(page, () => page.mouse.down());
  for (let step = 11; step < 90; step++) {
    await page.mouse.move(...at(step, 51));
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
  await page.mouse.up();
  await page.waitForSelector("[data-answer=shown]");
  assert.equal(await saved(page, "output"), byCommand(await saved(page, "config")).output);
  const sorted = (await times.jsonValue()).slice(1).sort((one, other) => one - other);
  return [0.5, 0.9].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(1)).join(", ");
}

/**
 * The time from following a link to seeing its answer.
 * @param {Page} page
 * @param {string} config
 * @param {string} expected
 */
async function search(page, config, expected) {
  const began = performance.now();
  await load(page, { config });
  const ms = performance.now() - began;
  assert.equal(await saved(page, "output"), expected);
  return ms;
}

/** @type {Map<string, string[]>} */
const rows = new Map();
/** @type {(label: string, entry: string) => unknown} */
const note = (label, entry) => rows.set(label, [...(rows.get(label) ?? []), entry]);
const commands = Object.entries(LARGE).map(([name, config]) => ({ name, config, ...byCommand(config) }));
for (const [, options] of BROWSERS) {
  const browser = await puppeteer.launch(options());
  const page = await browser.newPage();
  await setSize(page, 1366, 768);
  // A browser that has only just started is busy with itself.
  await new Promise((resolve) => setTimeout(resolve, 5000));
  await page.goto(pathToFileURL(PLAYGROUND).href);
  await page.waitForSelector("[data-answer=shown]");
  note("From opening to the first answer, ms", (await page.evaluate(() => performance.now())).toFixed(0));
  await new Promise((resolve) => setTimeout(resolve, 8000));
  for (const ask of ["path", "distances"]) {
    note(`A wall is dragged under \`${ask}\`: median and ninth decile, ms`, await dragWall(page, ask));
  }
  for (const { name, config, output, ms } of commands) {
    const [first, second] = [await search(page, config, output), await search(page, config, output)];
    note(`${name}: times the command's ${ms.toFixed(0)} ms, at first and again`, `${(first / ms).toFixed(1)}, ${(second / ms).toFixed(1)}`);
  }
  await browser.close();
}
rmSync(folder, { recursive: true });
console.log(`| In the playground | ${BROWSERS.map(([name]) => name).join(" | ")} |\n|---|---|---|`);
for (const [label, entries] of rows) console.log(`| ${label} | ${entries.join(" | ")} |`);
