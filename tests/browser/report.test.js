// Drives the page of `wazir compare --report` in headless Chromium. WAZIR is the command's path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const TITLE = "</title></script><script>console.error('injected')</script> {{script}}";
const STRATEGIES = ["astar", "bfs", "dijkstra"];
const SMALL = "size = 12";

const wazir = process.env.WAZIR ?? assert.fail("set WAZIR to the path of the command");
const executablePath =
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync) ?? assert.fail("chromium is not on PATH");
const folder = mkdtempSync(join(tmpdir(), "wazir-report-"));
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `check` on the report of a path across a board, and fails on any error or request.
 * @param {string} board The keys of `[board]`.
 * @param {number} corner The row and column of the goal.
 * @param {(page: Page) => Promise<void>} check
 */
async function withReport(board, corner, check) {
  const [config, report] = [join(folder, "race.toml"), join(folder, "race.html")];
  const query = `ask = "path"\npiece = "wazir"\nfrom = [2, 2]\nto = [${corner}, ${corner}]`;
  writeFileSync(config, `title = "${TITLE}"\n[board]\n${board}\n[query]\n${query}\n`);
  const options = ["--runs", "1", "--strategies", STRATEGIES.join(), "--report", report];
  execFileSync(wazir, ["compare", config, ...options]);

  const url = pathToFileURL(report).href;
  const page = await browser.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (request.url() !== url && !request.url().startsWith("data:")) faults.push(request.url());
  });
  await page.goto(url);
  await check(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/**
 * How many pixels each panel has painted.
 * @param {Page} page
 */
const painted = (page) =>
  page.evaluate(() =>
    Array.from(document.querySelectorAll("canvas"), (canvas) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      const bytes = image?.data ?? [];
      let count = 0;
      for (let alpha = 3; alpha < bytes.length; alpha += 4) if (bytes[alpha] > 0) count++;
      return count;
    }),
  );

/**
 * @param {number[]} before
 * @param {number[]} later
 */
function assertAllGrew(before, later) {
  assert.equal(later.length, STRATEGIES.length);
  assert.ok(later.every((count, index) => count > before[index]), `${before} became ${later}`);
}

const BLANK = STRATEGIES.map(() => 0);

test("the buttons and the slider change what every panel draws", () =>
  withReport(SMALL, 11, async (page) => {
    const paths = page.locator(".panel g.result:visible");
    const finished = await painted(page);
    assert.equal(await paths.count(), STRATEGIES.length);

    await page.locator("#scrub").fill("0");
    assert.deepEqual(await painted(page), BLANK);
    assert.equal(await paths.count(), 0);

    await page.click("#step");
    const first = await painted(page);
    assertAllGrew(BLANK, first);
    assert.equal(await page.locator(".count").first().textContent(), "1 expanded");
    await page.click("#step");
    assertAllGrew(first, await painted(page));
    await page.click("#back");
    assert.deepEqual(await painted(page), first);

    await page.locator("#scrub").fill("8");
    assertAllGrew(await painted(page), finished);
  }));

test("play advances until it is paused", () =>
  withReport(SMALL, 11, async (page) => {
    await page.click("#play");
    await page.waitForFunction(() => Number(document.querySelector("input")?.value) >= 2);
    await page.getByRole("button", { name: "Pause" }).click();
    const [paused, clock] = [await painted(page), await page.textContent("#clock")];
    assertAllGrew(BLANK, paused);
    await page.waitForTimeout(600);
    assert.deepEqual([await painted(page), await page.textContent("#clock")], [paused, clock]);
  }));

for (const [name, board, corner] of /** @type {const} */ ([
  ["a hex board", `${SMALL}\nlattice = "hex"`, 11],
  ["a large board", "size = 600", 590],
])) {
  test(`the keyboard works the replay of ${name}`, () =>
    withReport(board, corner, async (page) => {
      const finished = await painted(page);
      await page.keyboard.press("Home");
      assert.deepEqual(await painted(page), BLANK);
      await page.keyboard.press("ArrowRight");
      assertAllGrew(BLANK, await painted(page));
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await painted(page), BLANK);
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Pause");
      await page.keyboard.press("End");
      assert.equal(await page.textContent("#play"), "Play");
      assertAllGrew(BLANK, finished);
      assert.equal(await page.locator(".panel.finished").count(), STRATEGIES.length);
    }));
}

test("the title stays text, and the page suits a dark or a narrow screen", () =>
  withReport(SMALL, 11, async (page) => {
    assert.equal(await page.textContent("h1"), `${TITLE}: 1 query`);
    assert.equal(await page.locator("table tr").count(), STRATEGIES.length + 1);
    assert.equal(await page.locator(".bar").count(), 2 * STRATEGIES.length);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);

    await page.setViewportSize({ width: 340, height: 640 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }));
