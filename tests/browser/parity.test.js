// The playground prints the bytes that the command does, though its `usize` has only 32 bits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BROWSERS, folder, inEach } from "./browsers.js";
import { wazir } from "./launch.js";
import { PLAYGROUND, load, saved, text } from "./playground.js";

/** Boards with more cells than 32 bits can count, and states or counts that pass that too. */
const VAST = [
  "board = { size = 1000000000, place.wall = [[999999998, 999999999]] }\nquery = { ask = 'path', piece = 'knight', from = [999999990, 999999991], to = [1000000000, 1000000000] }",
  "board = { size = 65536, place.rook = [[65536, 1], [65535, 65536]] }\nquery = { ask = 'safe', on = [[1, 1], [2, 2], [65535, 7], [40000, 40000]], fields = ['cells'] }",
  "board = { size = [70000, 70000], wrap = ['rows', 'cols'] }\nquery = { ask = 'distances', piece = 'king', from = [70000, 70000], within = 5, fields = ['count', 'unreached', 'histogram'] }",
  "board = { size = [2000, 2000, 2000] }\nquery = { ask = 'routes', piece = 'wazir', from = [1990, 1990, 1990], to = [2000, 2000, 2000] }",
  "board = { size = 'unbounded', lattice = 'hex' }\nquery = { ask = 'path', piece = 'wazir', from = [-900000000, 900000000], to = [-899999990, 899999995] }",
  "board = { size = 100000, place = { queen = [99999, 99999], wall = [99990, 99990] } }\nquery = { ask = 'moves', from = [99999, 99999], piece = 'queen', fields = ['captures'] }",
  "board.size = 6\nstate.fuel = { max = 100000000000, start = 99999999999 }\npieces.car = { moves = 'W', set.fuel = 'fuel - 4294967297' }\nquery = { ask = 'path', piece = 'car', from = 'a1', to = 'f6' }",
  "board.size = 60\nquery = { ask = 'routes', piece = 'wazir', from = [1, 1], to = [60, 60] }",
];

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @type {{name: string, work: import("./playground.js").Work, expected: string}[]} */
const cases = [];

/**
 * @param {string} config The path of a config, beside any files that it names.
 * @param {string} [input] The path of a problem's input.
 */
function add(config, input) {
  const [toml, beside] = [read(config), join(config, "..")];
  const files = readdirSync(beside, { withFileTypes: true }).filter((file) => file.isFile() && /\b(file|include) =/.test(toml));
  const format = /^\[output\]|^output\b/m.test(toml) ? "text" : "json";
  const args = input ? ["solve", config, input] : ["run", config, "--format", format];
  cases.push({
    name: input ?? config,
    work: {
      config: toml,
      input: input && read(input),
      files: files.map(({ name }) => [name, readFileSync(join(beside, name), "base64")]),
    },
    expected: execFileSync(wazir, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 }),
  });
}

// Some configs write files beside themselves.
for (const source of ["configs", "tests/compat"]) {
  const copy = join(folder, source);
  cpSync(source, copy, { recursive: true });
  for (const file of readdirSync(copy).filter((file) => file.endsWith(".toml") && file !== "library.toml")) {
    const input = join(copy, file.replace(/toml$/, "in"));
    add(join(copy, file), existsSync(input) ? input : undefined);
  }
}
for (const problem of readdirSync("problems").map((name) => join("problems", name))) {
  const inputs = readdirSync(join(problem, "cases")).filter((file) => file.endsWith(".in"));
  for (const input of inputs) add(join(problem, "problem.toml"), join(problem, "cases", input));
}
VAST.forEach((config, place) => {
  writeFileSync(join(folder, `vast-${place}.toml`), config);
  add(join(folder, `vast-${place}.toml`));
});

inEach(BROWSERS, (open) => {
  test("every config and every case gives the command's bytes", () =>
    open(PLAYGROUND, async (page) => {
      assert.ok(cases.length > 150);
      for (const { name, work, expected } of cases) {
        await load(page, work);
        assert.equal(await saved(page, "output"), expected, name);
        assert.ok((await page.$("#board svg")) ?? (await text(page, "#summary")).includes("no answer"), `${name} is not drawn`);
      }
    }));
});
