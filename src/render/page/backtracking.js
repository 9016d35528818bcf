// Plays each search that backtracks: what stands after a choice, and what was taken back before it.
import { wire } from "./player.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{ at: Point, name: string, kind: number, attacked: Point[] }} Pick
 * @typedef {[depth: number, taken: number[], isSolution: boolean]} Choice
 * @typedef {{ size: number, isTour: boolean, picks: Record<number, Pick>, choices: Choice[] }} Search
 */

/**
 * The picks that stand after so many choices, and those that the last one took back.
 * @param {Search} search
 * @param {number} step
 */
function standing({ picks, choices }, step) {
  /** @type {number[][]} */
  const stack = [];
  /** @type {number[][]} */
  let dropped = [];
  for (const [depth, taken] of choices.slice(0, step)) {
    dropped = stack.splice(depth, Infinity, taken);
  }
  const picksOf = (/** @type {number[][]} */ all) => all.flat().flatMap((it) => picks[it] ?? []);
  return { kept: picksOf(stack), dropped: picksOf(dropped), before: picksOf(stack.slice(0, -1)) };
}

/**
 * @param {string} name The class.
 * @param {Point[]} points
 * @param {number} radius
 */
const discs = (name, points, radius) =>
  points.map(([x, y]) => `<circle class="${name}" cx="${x}" cy="${y}" r="${radius}"/>`).join("");

/**
 * @param {string} name The class.
 * @param {Pick[]} route
 */
const line = (name, route) =>
  `<polyline class="${name}" points="${route.map(({ at }) => at.join()).join(" ")}"/>`;

/**
 * @param {Search} search
 * @param {number} step
 */
function drawing(search, step) {
  const { kept, dropped, before } = standing(search, step);
  const centres = (/** @type {Pick[]} */ picks) => picks.map(({ at }) => at);
  const isSolution = search.choices[step - 1]?.[2];
  const latest = isSolution
    ? discs("solved", centres(kept), search.size * 0.44)
    : discs("latest", centres(kept.slice(-1)), search.size * 0.44);
  const gone = discs("dropped", centres(dropped), search.size * 0.3);
  if (search.isTour) {
    const lines = line("dropped", [...before.slice(-1), ...dropped]) + line("kept", kept);
    const start = discs("first", centres(kept.slice(0, 1)), search.size * 0.26);
    return latest + gone + lines + discs("kept", centres(kept), search.size * 0.14) + start;
  }
  const attacked = discs("attacked", kept.flatMap((pick) => pick.attacked), search.size * 0.12);
  const pieces = kept.map(({ at: [x, y], kind }) => `<use href="#kind-${kind}" x="${x}" y="${y}"/>`);
  return attacked + gone + latest + pieces.join("");
}

/**
 * @param {Search} search
 * @param {number} step
 */
function caption(search, step) {
  const { kept, dropped } = standing(search, step);
  const latest = kept.at(-1);
  if (!latest) return "start";
  const back = dropped.length > 0 ? `takes back ${dropped.length}, and ` : "";
  const solutions = search.choices.slice(0, step).filter(([, , isSolution]) => isSolution).length;
  const found = search.choices[step - 1]?.[2] ? `: solution ${solutions}` : "";
  return `${step}. ${back}tries ${latest.name}${found}`;
}

for (const player of document.querySelectorAll(".player")) {
  const layer = player.querySelector("g[data-search]");
  if (!layer) continue;
  /** @type {Search} */
  const search = JSON.parse(layer.getAttribute("data-search") ?? "");
  wire(player, (step) => {
    layer.innerHTML = drawing(search, step);
    return caption(search, step);
  });
}
