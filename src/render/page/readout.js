// What one search knows of a cell: each of its expansions, and the cost of a path that ends there.
import { cellName } from "./recording.js";

/** @typedef {import("./recording.js").Board} Board */
/** @typedef {import("./recording.js").Cell} Cell */
/** @typedef {import("./recording.js").Search} Search */

/** No readout has room for more expansions than this. */
const MOST_TOLD = 12;

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 4 });

/**
 * The cell of the expansion at a place in a search.
 * @param {Search} search
 * @param {number} at
 * @returns {Cell}
 */
export const cellOf = ({ cells: [layers, rows, cols] }, at) => [layers[at], rows[at], cols[at]];

export class Readout {
  /**
   * @param {HTMLElement} element Its size is fixed, so that no text moves the page.
   * @param {Board} board
   * @param {Search} search
   */
  constructor(element, board, search) {
    this.element = element;
    this.board = board;
    this.search = search;
    /** One more than the place of the first expansion in each square, and of the next after each. */
    this.firsts = new Uint32Array(0);
    this.nexts = new Uint32Array(0);
  }

  /**
   * The square of the search's grain that holds a cell.
   * @param {Cell} cell
   */
  square([layer, row, col]) {
    const [, rows, cols] = this.board.size;
    const side = this.board.block * this.search.grain;
    return (layer * rows + Math.floor(row / side)) * cols + Math.floor(col / side);
  }

  /**
   * The places of the expansions in the square that holds `cell`, in order.
   * @param {Cell} cell
   */
  expansionsAround(cell) {
    const { board, search } = this;
    if (this.firsts.length === 0) {
      this.firsts = new Uint32Array(board.size[0] * board.size[1] * board.size[2]);
      this.nexts = new Uint32Array(search.turns.length);
      for (let at = search.turns.length - 1; at >= 0; at--) {
        const square = this.square(cellOf(search, at));
        [this.nexts[at], this.firsts[square]] = [this.firsts[square], at + 1];
      }
    }
    const places = [];
    for (let next = this.firsts[this.square(cell)]; next > 0; next = this.nexts[next - 1]) places.push(next - 1);
    return places;
  }

  /** @param {number} at */
  expansion(at) {
    const { turns, costs, backward, states, spelt } = this.search;
    const cost = `cost ${grouped(costs[at] / this.board.unit)}${backward[at] ? " to the goal" : ""}`;
    return [`turn ${grouped(turns[at])}`, cost, spelt[states[at]]].filter(Boolean).join(", ");
  }

  /**
   * What there is to say of `cell`, with at most `told` of the expansions at these `places`.
   * @param {Cell} cell
   * @param {number[]} places
   * @param {number} told
   */
  text(cell, places, told) {
    const { board, search } = this;
    const end = search.end && this.square(search.end.cell) === this.square(cell) ? search.end : undefined;
    const own = end?.cell ?? (places.length > 0 ? cellOf(search, places[0]) : cell);
    const [name, ownName] = [cellName(board, cell), cellName(board, own)];
    const isWhole = search.turns.length === search.expanded;
    // A square of several cells speaks for just one of them.
    const mine = places.filter((at) => cellOf(search, at).every((part, axis) => part === own[axis]));

    const facts = end ? [`the path ends here, at cost ${grouped(end.cost)}`] : [];
    if (mine.length === 0 && !end) facts.push("never expanded");
    if (mine.length > 1) facts.push(`expanded ${isWhole ? "" : "at least "}${grouped(mine.length)} times`);
    if (mine.length <= told) {
      facts.push(...mine.map((at) => this.expansion(at)));
    } else {
      const last = told > 1 ? [this.expansion(mine[mine.length - 1])] : [];
      facts.push(...mine.slice(0, told - last.length).map((at) => this.expansion(at)), "…", ...last);
    }
    if (mine.length === 1 && !isWhole) facts.push("no later turn is recorded");
    // An expansion with a state is long enough for a line of its own.
    const all = facts.join(search.spelt.length > 0 ? "\n" : "; ");
    return `${ownName === name ? name : `${name} is beside ${ownName}`}: ${all}`;
  }

  /**
   * Says as much of `cell` as there is room for. With none, it says nothing.
   * @param {Cell | undefined} cell
   */
  tell(cell) {
    const { element } = this;
    element.textContent = "";
    if (!cell) return;
    const places = this.expansionsAround(cell);
    let told = Math.min(places.length, MOST_TOLD);
    do element.textContent = this.text(cell, places, told);
    while (element.scrollHeight > element.clientHeight && --told > 0);
  }
}
