// The report of a puzzle, which plays its solution.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { BROWSERS, compare, inEach, texts } from "./browsers.js";

const CONFIG = fileURLToPath(new URL("../../configs/sliding-tiles.toml", import.meta.url));
const report = compare("sliding-tiles", [CONFIG, "--strategies", "astar,astar-packed"]);

inEach(BROWSERS, (open) => {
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
