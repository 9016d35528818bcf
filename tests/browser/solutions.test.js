// The reports that play a puzzle's solution, or a search that backtracks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { BROWSERS, compare, inEach, texts } from "./browsers.js";

const CONFIG = fileURLToPath(new URL("../../configs/sliding-tiles.toml", import.meta.url));
const report = compare("sliding-tiles", [CONFIG, "--strategies", "astar,astar-packed"]);
const QUEENS = fileURLToPath(new URL("../../configs/queens.toml", import.meta.url));
const plain = "backtrack:order=listed:prune=false";
const backtracking = compare("queens", [QUEENS, "--set", "n=4", "--strategies", plain]);

inEach(BROWSERS, (open) => {
  test("backtracking is played choice by choice, with what it takes back", () =>
    open(backtracking, async (page) => {
      const count = async (/** @type {string} */ selector) => (await page.$$(selector)).length;
      const captions = [];
      await page.focus(".player input");
      while (!captions.at(-1)?.includes("solution") && captions.length < 99) {
        await page.keyboard.press("ArrowRight");
        captions.push((await texts(page, ".player output"))[0]);
      }
      assert.deepEqual(captions.slice(0, 2), ["1. tries [1, 1]", "2. tries [2, 3]"]);
      assert.ok(captions.some((caption) => caption?.includes("takes back")));
      assert.equal(await count(".player g[data-search] use"), 4);
      assert.equal(await count(".player circle.solved"), 4);
    }));

  test("a solution is played one position at a time, up to its last move", () =>
    open(report, async (page) => {
      const caption = async () => (await texts(page, ".player output"))[0];
      assert.equal(await caption(), "start");
      await page.click(".player button");
      assert.match(await caption(), /^[1-9]\. /);
      await page.focus(".player input");
      await page.keyboard.press("End");
      assert.match(await caption(), /^20\. /);
      assert.deepEqual(await texts(page, ".player button"), ["Play"]);
      assert.equal((await page.$$('.player g[data-caption][display="inline"]')).length, 1);
    }));
});
