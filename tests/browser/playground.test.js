// What a visitor can do in the playground.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import { BROWSERS, folder, inEach, texts } from "./browsers.js";
import { setSize } from "./launch.js";
import { PLAYGROUND, answered, drag, follow, hashOf, load, locator, saved, shows, text } from "./playground.js";
import { until } from "./waiting.js";

/** @typedef {import("puppeteer-core").Page} Page */

/** @param {string} map */
const small = (map) => `# Mine.\n[board]\nmap = """\n${map}""" # The map.\n\n[query]\nask = "path"\npiece = "wazir"\n`;
const OPEN = small("S....\n.....\n....G\n");
const ENDLESS = "board.size = 30\nquery = { ask = 'placements', place.queen = 30, fields = ['ways'] }";

const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(PLAYGROUND)));
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
after(() => server.close().closeAllConnections());
const SERVED = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;

/**
 * Waits until the config is this text, or matches.
 * @param {Page} page
 * @param {string | RegExp} expected
 */
async function hasConfig(page, expected) {
  const holds = (/** @type {string} */ config) => (typeof expected === "string" ? config === expected : expected.test(config));
  await until(async () => holds(await saved(page, "config")));
  const config = await saved(page, "config");
  assert.ok(holds(config), `expected ${expected}, found\n${config}`);
  await page.waitForSelector("[data-answer=shown]");
}

/**
 * @param {Page} page
 * @param {import("puppeteer-core").KeyInput} key
 */
async function withControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/**
 * @param {Page} page
 * @param {string} typed
 */
async function typeAtEnd(page, typed) {
  await page.click(".cm-content");
  await withControl(page, "End");
  await page.keyboard.type(typed);
}

/**
 * @param {Page} page
 * @param {string} card
 */
async function pick(page, card) {
  await page.click("#examples-button");
  await answered(page, () => page.click(card));
}

/**
 * @param {Page} page
 * @param {Record<string, string | Buffer>} files
 */
async function openFiles(page, files) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const picker = await page.$("input#file");
  await picker?.uploadFile(...Object.keys(files).map((name) => join(folder, name)));
}

inEach(BROWSERS, (open) => {
  for (const [place, address] of Object.entries({ "a disk": PLAYGROUND, "a server": SERVED })) {
    test(`from ${place}, it opens on an answer, and painting, typing and undoing keep both sides in step`, () =>
      open(address, async (page) => {
        assert.match(await text(page, "#summary"), /wazir path .* cost \d+/);
        await load(page, { config: OPEN });
        const at = await locator(page, [3, 5]);
        await drag(page, [at(1, 3), at(3, 3)]);
        await hasConfig(page, small("S.#..\n..#..\n..#.G\n"));
        await shows(page, "#summary", /unreachable/);
        await drag(page, [at(3, 5), at(2, 4), at(2, 3), at(2, 2)]);
        const moved = small("S.#..\n.G#..\n..#..\n");
        await hasConfig(page, moved);
        await shows(page, "#summary", /cost 2,/);
        await shows(page, ".cm-content", /\.G#\.\./);
        await typeAtEnd(page, "within = 1");
        await shows(page, "#summary", /unreachable/);

        while ((await saved(page, "config")).length > moved.length) await withControl(page, "z");
        await hasConfig(page, moved);
        await page.click("#undo");
        await page.click("#undo");
        await hasConfig(page, OPEN);
        assert.ok(await page.$("#undo:disabled"));
        await page.click("#redo");
        await hasConfig(page, /S\.#/);
      }));

    test(`from ${place}, work survives a reload, travels in a link, and is not lost to one`, () =>
      open(address, async (page) => {
        await load(page, { config: OPEN });
        await page.mouse.click(...(await locator(page, [3, 5]))(2, 2));
        const mine = small("S....\n.#...\n....G\n");
        await hasConfig(page, mine);
        await page.reload();
        await hasConfig(page, mine);

        await page.click("#share");
        await page.waitForSelector("#share-dialog[open]");
        const link = await page.$eval("input#link", (field) => field.value);
        await page.goto("about:blank");
        await page.goto(link.replace(/#.*/, hashOf({ config: ENDLESS.replaceAll("30", "4") })));
        await shows(page, "#summary", /2 ways/);
        await shows(page, "#notice", /earlier work is kept/);
        await page.click("#notice button");
        await hasConfig(page, mine);

        await pick(page, "#configs [value=queens]");
        await page.reload();
        await shows(page, "#summary", /92 ways/);
        await pick(page, "#drafts .card");
        await hasConfig(page, mine);
        await pick(page, "#configs [value=queens]");
        await answered(page, () => page.evaluate((hash) => void (location.hash = hash), new URL(link).hash));
        await hasConfig(page, mine);
        await page.evaluate((hash) => void (location.hash = hash), new URL(link).hash.slice(0, -9));
        await shows(page, "#notice", /damaged/);
        await hasConfig(page, mine);
      }));
  }

  test("every question is drawn, on a board that is generated and resized", () =>
    open(PLAYGROUND, async (page) => {
      await page.click("#generate");
      for (const side of ["rows", "cols"]) await page.$eval(`input#generate-${side}`, (field) => (field.value = "5"));
      await answered(page, () => page.click("#generate-dialog .primary"));
      await hasConfig(page, /kind = "maze"\nsize = \[5, 5\]/);
      await page.click("#resize");
      await page.$eval("input#resize-rows", (field) => (field.value = "7"));
      await page.$eval("input#resize-cols", (field) => (field.value = "5"));
      await answered(page, () => page.click("#resize-dialog .primary"));
      await hasConfig(page, /size = \[7, 5\]/);
      const asks = await page.$$eval("#ask option", (all) => all.map((option) => option.value));
      for (const ask of asks.reverse()) {
        await answered(page, () => page.select("#ask", ask));
        assert.match(await text(page, "#summary:not(.error)"), new RegExp(ask));
      }
    }));

  test("an error is underlined where it is, and keys are completed", () =>
    open(PLAYGROUND, async (page) => {
      await load(page, { config: OPEN.replace("Mine", "😀").replace('"wazir"', '"wazzir"') });
      assert.match((await texts(page, ".cm-lintRange-error")).join(""), /^"?wazzir"?$/);
      assert.match(await text(page, "#faults"), /did you mean `wazir`/);
      await load(page, { config: OPEN });
      assert.equal(await text(page, "#faults"), "");
      await typeAtEnd(page, "clos");
      await shows(page, ".cm-tooltip-autocomplete", /closest/);
    }));

  test("a piece is picked, written or painted, and has its diagram and its facts", () =>
    open(PLAYGROUND, async (page) => {
      await load(page, { config: OPEN });
      await page.type("#betza", "BN");
      await hasConfig(page, /piece = "BN"/);
      await shows(page, "#facts", /slides by \[1, 1\].*leaps by \[2, 1\]/);
      assert.ok(await page.$("#diagram svg circle"));
      await page.type("#betza", "?");
      await shows(page, "#piece-fault", /./);
      await page.select("#piece", "amazon");
      await hasConfig(page, /include = \["pieces\/fairy.toml"\][^]*piece = "amazon"/);
      await page.click("#brushes [value=black]");
      await page.mouse.click(...(await locator(page, [3, 5]))(1, 4));
      await shows(page, "#key", /black amazon/);
    }));

  test("a race has the report's table and replay, with an estimate of one's own", () =>
    open(PLAYGROUND, async (page) => {
      await load(page, { config: OPEN });
      await page.click("[role=tab][value=race]");
      await page.type("#estimate", await page.$eval("input#estimate", (field) => field.placeholder));
      await hasConfig(page, /estimate = ".*\)"/);
      await page.click("#run-race");
      const hasOwn = () => document.querySelector("iframe")?.srcdoc.includes("astar:estimate=own");
      await until(() => page.evaluate(hasOwn));
      const report = await saved(page, "report");
      assert.doesNotMatch(report, /NaN|inf×/);
      const frame = await (await page.$("iframe"))?.contentFrame();
      await frame?.waitForSelector("#replay.ready");
      assert.ok((await frame?.$$eval("#strategies tr", (rows) => rows.length)) === 6);
    }));

  test("the gallery has every example, a puzzle is played, and a pasted input is solved", () =>
    open(PLAYGROUND, async (page) => {
      const bundled = readdirSync("configs").filter((file) => file.endsWith(".toml")).length + readdirSync("problems").length;
      assert.equal((await page.$$("#gallery .card")).length, bundled + 1);
      await pick(page, "#configs [value=sliding-tiles]");
      await page.select("#player select", "90");
      await page.click("#player button");
      await shows(page, "#player output", /^20\./);
      await pick(page, "#founding [value=incomplete-chessboard]");
      await page.waitForSelector("#input", { visible: true });
      await page.click("#input");
      await withControl(page, "a");
      await page.keyboard.type("1 1 8 7 5 6");
      await shows(page, "#solved", /^Case 1: 7\n$/);
      await shows(page, "#summary", /cost 7/);
    }));

  test("a long search shows its progress and can be stopped, and too much memory is only a message", () =>
    open(PLAYGROUND, async (page) => {
      await follow(page, { config: ENDLESS });
      await shows(page, "#status", /choices so far/);
      await page.waitForSelector("#board svg");
      await page.click("#status button");
      await shows(page, "#summary", /Stopped/);
      // Each piece's search keeps its own labels, for a hundred million cells.
      const query = (/** @type {string} */ piece) =>
        `[[query]]\nask = 'path'\npiece = '${piece}'\nfrom = 'a1'\nto = 'c3'\nstrategy = 'dijkstra'\n`;
      const vast = `board.size = 10000\n${["W", "K", "N", "WN", "FN", "WD", "WA", "KN", "KD", "KA"].map(query).join("")}`;
      await load(page, { config: vast });
      assert.match(await text(page, "#faults"), /memory/);
      await load(page, { config: OPEN });
      assert.match(await text(page, "#summary"), /cost 6/);
    }));

  test("a link's text stays text", () =>
    open(PLAYGROUND, async (page) => {
      const evil = "</text></svg></script><img src=x onerror=alert(1)><b id=evil>";
      const config = `title = "${evil}"\npieces."${evil}" = "W"\n[board]\nmap = 'S<&G'\nlegend = { "<" = "${evil}", "&" = { when = "'${evil}' != 'a'" } }
        [query]\nname = "${evil}"\nask = 'path'\npiece = "${evil}"\n[output]\ntext = "x"\nelse = "${evil}"`;
      await load(page, { config: config.replace(`name = "${evil}"\n`, "") });
      await shows(page, "#facts", /leaps/);
      await shows(page, "#title", /<img src=x/);
      assert.equal(await text(page, "#output"), `${evil}\n`);
      await load(page, { config, view: "race" });
      await load(page, { config: `${OPEN}[output]\ntext = "{% include 'config' %}"` });
      assert.match(await text(page, "#faults"), /include/);
      await page.click("#examples-button");
      assert.equal(await page.$("#evil, img"), null);
    }));

  test("maps and configs are opened from files, and the picture is saved", () =>
    open(PLAYGROUND, async (page) => {
      await openFiles(page, { "maze.csv": "0,1,0\r\n0,1,0\r\n0,0,0\r\n" });
      await hasConfig(page, /file = "maze.csv"/);
      await shows(page, "#summary", /from \[1, 1\] to \[3, 3\]: cost 4/);
      await page.reload();
      await shows(page, "#summary", /cost 4/);
      assert.match(await saved(page, "picture"), /^<svg xmlns[^]*cost 4/);
      await openFiles(page, { "mine.toml": Buffer.from(`\ufeff${OPEN.replaceAll("\n", "\r\n")}`, "utf16le") });
      await hasConfig(page, OPEN);
      await openFiles(page, { "latin.toml": Buffer.from("title = 'é'", "latin1") });
      await shows(page, "#notice", /not text in UTF-8/);
    }));

  test("the keyboard paints and drags, and a phone's screen holds all of it", () =>
    open(PLAYGROUND, async (page) => {
      await setSize(page, 360, 700);
      await load(page, { config: OPEN });
      await page.focus("#board");
      for (const key of /** @type {const} */ (["ArrowRight", " ", "ArrowDown", "g"])) await page.keyboard.press(key);
      await hasConfig(page, small("S#...\n.G...\n.....\n"));
      await page.keyboard.down(" ");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.up(" ");
      await hasConfig(page, small("S#...\n..G..\n.....\n"));
      assert.equal(await text(page, "#spoken"), "row 2, column 3");
      for (const view of ["board", "race"]) {
        await page.click(`[role=tab][value=${view}]`);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      }
    }));
});
