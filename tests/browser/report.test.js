// The controls, the layout and the readout of a report.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { BROWSERS, SHOWN, compare, folder, inEach, texts } from "./browsers.js";
import { setSize } from "./launch.js";
import { eventually } from "./waiting.js";

/** @typedef {import("puppeteer-core").Page} Page */

const TITLE = "</title></script><script>console.error('injected')</script> {{script}}";
const STRATEGIES = ["astar", "bfs", "dijkstra"];
const SMALL = "size = 12";
const ACROSS = "ask = 'path'\nto = [11, 11]";
const BLANK = STRATEGIES.map(() => 0);
/** A key at the left end opens a door at the right, so the cells between are crossed twice. */
const DOOR = {
  board: `map = "#####\\na..AG\\n#####\\n#####\\n#####"
legend.a.set.keys = "keys + 'a'"
legend.A.when = "'a' in keys"
[state]
keys = { symbols = "a" }`,
  query: "ask = 'path'",
};

/**
 * How many pixels each panel has painted.
 * @param {Page} page
 */
const painted = (page) =>
  page.$$eval(`${SHOWN} canvas`, (all) =>
    all.map((canvas) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return image?.data.filter((byte, at) => at % 4 === 3 && byte > 0).length ?? 0;
    }),
  );

/** @param {Page} page */
const frame = (page) => page.$eval("input#scrub", (scrub) => scrub.valueAsNumber);

/**
 * The middle of a cell of the first panel's board, whose `side` cells are 48 wide within a border.
 * @param {Page} page
 * @param {number} side
 * @param {number[]} cell
 */
const middle = (page, side, [row, col]) =>
  page.$eval(
    `${SHOWN} .board`,
    (board, side, row, col) => {
      board.scrollIntoView({ block: "center" });
      const { left, top, width } = board.getBoundingClientRect();
      const border = Math.round(0.02 * 48 * side);
      const along = (/** @type {number} */ at) => (border + 48 * (at - 0.5)) / (48 * side + 2 * border);
      const canvas = board.querySelector("canvas");
      const [across, down] = [col, row].map((at) => Math.floor(along(at) * (canvas?.width ?? 0)));
      const isPainted = canvas?.getContext("2d")?.getImageData(across, down, 1, 1).data[3] === 255;
      return { x: left + along(col) * width, y: top + along(row) * width, isPainted };
    },
    side,
    row,
    col,
  );

/**
 * @param {number[]} earlier
 * @param {number[]} later
 */
function assertAllGrew(earlier, later) {
  assert.equal(later.length, STRATEGIES.length);
  assert.ok(later.every((count, index) => count > earlier[index]), `${earlier} became ${later}`);
}

/**
 * What the first panel says of a cell of a board of 5 by 5.
 * @param {Page} page
 * @param {number[]} cell
 */
async function readout(page, cell) {
  const { x, y } = await middle(page, 5, cell);
  await page.mouse.move(x, y);
  return (await texts(page, `${SHOWN} .readout`))[0];
}

inEach(BROWSERS, (open) => {
  /**
   * Runs `check` on the report of a wazir's query from [2, 2].
   * @param {{board?: string, query?: string, strategies?: readonly string[]}} race
   * @param {(page: Page) => Promise<void>} check
   */
  async function withReport({ board = SMALL, query = ACROSS, strategies = STRATEGIES }, check) {
    const config = join(folder, "race.toml");
    const mover = `piece = "wazir"\n${query.includes("from") ? "" : "from = [2, 2]"}`;
    writeFileSync(config, `title = "${TITLE}"\n[board]\n${board}\n[query]\n${query}\n${mover}\n`);
    await open(compare("race", [config, "--strategies", strategies.join()]), check);
  }

  test("the buttons and the keys change what every panel draws", () =>
    withReport({}, async (page) => {
      const finished = await painted(page);
      await page.click("#back");
      await page.keyboard.press("Home");
      assert.deepEqual([await painted(page), await texts(page, ".finished")], [BLANK, []]);

      await page.click("#step");
      const first = await painted(page);
      assertAllGrew(BLANK, first);
      assert.equal((await texts(page, ".count"))[0], "1 expanded");
      await page.keyboard.press("ArrowRight");
      assertAllGrew(first, await painted(page));
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await painted(page), first);

      // The step button was the last to be clicked, yet Space plays.
      await page.keyboard.press(" ");
      assert.deepEqual(await texts(page, "#play"), ["Pause"]);
      await page.keyboard.press("End");
      assert.deepEqual([await texts(page, "#play"), await painted(page)], [["Play"], finished]);
    }));

  test("outside the replay the keys scroll the page", () =>
    withReport({}, async (page) => {
      const last = await frame(page);
      await page.click("h1");
      // A key that is pressed while the page still glides may be dropped, so each is tried again.
      for (const [key, isAtTop] of /** @type {const} */ ([["End", false], ["Home", true], [" ", false]])) {
        for (let tries = 0; (await page.evaluate(() => scrollY === 0)) !== isAtTop; tries++) {
          assert.ok(tries < 40, `${key} does not scroll`);
          await page.keyboard.press(key);
          await sleep(500);
        }
      }
      assert.equal(await frame(page), last);
    }));

  test("the speed sets the pace, and a pause holds", () =>
    withReport({}, async (page) => {
      const framesAt = async (/** @type {string} */ speed) => {
        await page.select("#speed", speed);
        // The page's own clock is held still, and then moved on by two seconds.
        return page.evaluate(async () => {
          const [play, scrub] = [document.querySelector("button"), document.querySelector("input#scrub")];
          if (!play || !(scrub instanceof HTMLInputElement)) return NaN;
          scrub.value = "0";
          scrub.dispatchEvent(new Event("input"));
          performance.now = () => 0;
          play.click();
          performance.now = () => 2000;
          await new Promise(requestAnimationFrame);
          play.click();
          performance.now = () => 9000;
          await new Promise(requestAnimationFrame);
          return scrub.valueAsNumber;
        });
      };
      const [slow, usual] = [await framesAt("0.25"), await framesAt("1")];
      assert.ok(slow > 0 && Math.floor(usual / 4) === slow, `${slow} and ${usual}`);
    }));

  test("chosen panels fill the screen, on a clock of their own", () =>
    withReport({ strategies: [...STRATEGIES, "greedy", "dfs"] }, async (page) => {
      assert.equal((await texts(page, SHOWN)).length, 3);
      const names = (await texts(page, "#choices label")).map((text) => text.trim());
      for (const [index, box] of (await page.$$("#choices input")).entries()) {
        const isWanted = ["astar", "greedy"].includes(names[index]);
        if ((await box.evaluate((input) => input.checked)) !== isWanted) await box.click();
      }
      assert.deepEqual((await texts(page, `${SHOWN} b`)).sort(), ["astar", "greedy"]);
      assert.deepEqual(await texts(page, "#clock"), ["18 of 18"]);
      const widths = await page.$$eval(`${SHOWN} .board`, (all) => all.map((board) => board.clientWidth));
      assert.ok(widths.every((width) => width > 520), `${widths}`);
      assert.ok(await page.$eval("#stage", (stage) => stage.clientHeight <= innerHeight));
    }));

  test("the readout has each cell's turn and cost", () =>
    withReport({ board: "size = 5\nfill = '~'\nlegend.'~'.cost = 1.5", query: "ask = 'distances'", strategies: ["dijkstra"] }, async (page) => {
      const byTurn = [];
      for (let at = 0; at < 25; at++) {
        const cell = [Math.floor(at / 5) + 1, (at % 5) + 1];
        const said = await readout(page, cell);
        const [, name, turn, cost] = said.match(/^(.*): turn (\d+), cost (.*)$/) ?? assert.fail(said);
        assert.deepEqual([name, Number(cost)], [`[${cell.join(", ")}]`, 1.5 * (Math.abs(cell[0] - 2) + Math.abs(cell[1] - 2))]);
        byTurn[Number(turn) - 1] = cell;
      }
      // Each cell is painted by the step of its turn, and by none before.
      await page.click("#back");
      await page.keyboard.press("Home");
      for (const cell of byTurn) {
        assert.equal((await middle(page, 5, cell)).isPainted, false, `${cell}`);
        await page.keyboard.press("ArrowRight");
        assert.equal((await middle(page, 5, cell)).isPainted, true, `${cell}`);
      }
      assert.ok((await texts(page, "#distances text")).includes("9"));
    }));

  for (const [kind, race, keyed] of /** @type {const} */ ([
    ["hexes", { board: `${SMALL}\nlattice = "hex"` }, "the path"],
    ["cubes", { board: "size = [3, 6, 6]", query: "ask = 'path'\nfrom = [1, 1, 1]\nto = [3, 6, 6]" }, "another layer"],
    ["a large board", { board: "size = 600", query: "ask = 'path'\nto = [590, 590]" }, "just expanded"],
  ])) {
    test(`the ends, the path and the first expansion of ${kind} can be seen`, () =>
      withReport(race, async (page) => {
        const badges = await page.$$eval(".board .badge", (all) => all.map((badge) => badge.clientWidth));
        assert.ok(badges.length === 6 && badges.every((width) => width >= 20), `${badges}`);
        assert.ok(await page.$$eval(".lines", (all) => all.every((path) => path.getAttribute("d"))));
        assert.ok((await texts(page, "#key")).join().includes(keyed));
        await page.click("#back");
        await page.keyboard.press("Home");
        await page.keyboard.press("ArrowRight");
        assertAllGrew(BLANK, await painted(page));
      }));
  }

  test("the title stays text, and a phone shows every figure beside its name", () =>
    withReport({}, async (page) => {
      assert.deepEqual(await texts(page, "h1"), [`${TITLE}: 1 query`]);
      assert.equal((await texts(page, ".bar")).length, 2 * STRATEGIES.length);
      await setSize(page, 390, 700);
      await eventually(() => page.evaluate(() => innerWidth === 390 && document.documentElement.scrollWidth <= 390));
      const rights = await page.$$eval("td, th[scope=row]", (all) => all.map((cell) => cell.getBoundingClientRect().right));
      assert.ok(rights.length === 12 * STRATEGIES.length && rights.every((right) => right > 0 && right <= 390), `${rights}`);
    }));

  test("the readout has every expansion of a cell with its state, and the cost of the goal", () =>
    withReport({ ...DOOR, strategies: ["dijkstra"] }, async (page) => {
      const twice = "[2, 2]: expanded 2 times\nturn 1, cost 0, keys = []\nturn 4, cost 2, keys = [a]";
      assert.equal(await readout(page, [2, 2]), twice);
      assert.equal(await readout(page, [2, 5]), "[2, 5]: the path ends here, at cost 5");
      assert.equal(await readout(page, [1, 1]), "[1, 1]: never expanded");
      const size = await page.$eval(".readout", (readout) => parseFloat(getComputedStyle(readout).fontSize));
      assert.ok(size >= 18, `${size}`);
    }));

  test("pointing at a panel that has notes moves nothing", () =>
    withReport(DOOR, async (page) => {
      const places = () =>
        page.$$eval(".board, #key, body", (all) => all.map((each) => JSON.stringify(each.getBoundingClientRect())));
      await page.$eval("#key", (key) => key.scrollIntoView());
      const { x, y } = await middle(page, 5, [2, 2]);
      const before = await places();
      await page.mouse.move(x, y);
      assert.match((await texts(page, ".outcome"))[0], /keys gains a/);
      assert.match((await texts(page, ".readout"))[0], /turn 1/);
      assert.deepEqual(await places(), before);
    }));

  test("a goal on the start shares its badge", () =>
    withReport({ query: "ask = 'path'\nto = [[2, 2], [9, 9]]", strategies: ["dijkstra"] }, async (page) => {
      assert.deepEqual(await texts(page, ".board .badge"), ["SG", "G"]);
    }));

  test("the keys work while the menu of speeds has the focus", () =>
    withReport({}, async (page) => {
      await page.focus("#speed");
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      assert.equal(await frame(page), 2);
      assert.equal(await page.$eval("select#speed", (menu) => menu.value), "1");
      await page.keyboard.press(" ");
      assert.deepEqual(await texts(page, "#play"), ["Pause"]);
    }));

  test("leaving full screen returns to the same place on the page", () =>
    withReport({}, async (page) => {
      await page.$eval("#stage", (stage) => stage.scrollIntoView());
      const place = await page.evaluate(() => scrollY);
      assert.ok(place > 300, `${place}`);
      await page.click("#full");
      await eventually(() => page.evaluate(() => document.fullscreenElement !== null));
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await page.evaluate(() => document.exitFullscreen());
      await eventually(() => page.evaluate(() => document.fullscreenElement === null && innerHeight === 720));
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await eventually(() => page.evaluate((place) => Math.abs(scrollY - place) < 2, place));
    }));

  for (const [kind, race] of /** @type {const} */ ([
    ["a tall board", { board: "size = [60, 8]", query: "ask = 'path'\nto = [59, 7]" }],
    ["a board with notes", { ...DOOR, strategies: ["astar"] }],
  ])) {
    test(`the panels of ${kind} fit the screen`, () =>
      withReport(race, async (page) => {
        const [stage, board] = await page.$$eval("#stage, .board", (all) => all.map((each) => each.clientHeight));
        assert.ok(stage <= 720 && board > 400, `${stage} and ${board}`);
      }));
  }
});
