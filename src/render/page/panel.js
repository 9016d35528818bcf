// One strategy's board: its expansions up to some turn, its path, and the cell that is pointed at.
import { Readout, cellOf, grouped } from "./readout.js";
import { cellAt, centre } from "./recording.js";

/** @typedef {import("./recording.js").Board} Board */
/** @typedef {import("./recording.js").Cell} Cell */
/** @typedef {import("./recording.js").Search} Search */

/** The most pixels of a canvas. A frame takes time for each. */
const CANVAS_PIXELS = 700_000;
/** A few expansions on a large board are dots that together cover this much, up to this size. */
const DOTTED_SHARE = 0.04;
const LARGEST_DOT = 9;
const LEAST_CURSOR = 10;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * A colour as one item of an image's data.
 * @param {number[]} parts Red, green and blue.
 */
const pixelOf = (parts) => new Uint32Array(new Uint8Array([...parts, 255]).buffer)[0];

export class Panel {
  /**
   * @param {HTMLElement} element
   * @param {Board} board
   * @param {Search} search
   */
  constructor(element, board, search) {
    this.element = element;
    this.board = board;
    this.search = search;
    this.frame = find(element, ".board", HTMLElement);
    this.box = find(element, ".over", SVGSVGElement).viewBox.baseVal;
    const context = find(element, "canvas", HTMLCanvasElement).getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    /** For each pixel, one more than the place of the first expansion that covers it. */
    this.owners = new Uint32Array(0);
    this.image = new ImageData(1, 1);
    /** The canvas's pixels for one of the board's, and the width of an expansion's mark. */
    this.scale = 0;
    this.dot = 0;
    /** The places up to which expansions are painted as old, and as painted at all. */
    this.painted = "";

    const style = getComputedStyle(element);
    const [expanded, backward, latest] = ["--expanded", "--backward", "--latest"].map((name) => {
      const digits = style.getPropertyValue(name).trim().match(/\w\w/g) ?? [];
      return pixelOf(digits.map((pair) => parseInt(pair, 16)));
    });
    this.latest = latest;
    const heat = board.heat?.colours.map(pixelOf) ?? [];
    const level = (heat.length - 1) / Math.max(board.heat?.most ?? 1, 1);
    this.colours = Uint32Array.from(
      search.costs,
      (cost, at) => heat[Math.round(cost * level)] ?? (search.backward[at] ? backward : expanded),
    );
    this.readout = new Readout(find(element, ".readout", HTMLElement), board, search);
  }

  /** Makes the canvas for the panel's present width. */
  fit() {
    const { board, search, box, context } = this;
    const density = this.frame.clientWidth / box.width;
    const most = Math.sqrt(CANVAS_PIXELS / (box.width * box.height));
    const scale = Math.min(density * devicePixelRatio, most);
    if (scale === this.scale || scale === 0) return;
    for (const part of /** @type {const} */ (["lines", "jumps", "stops"])) {
      for (const path of this.element.querySelectorAll(`.${part}`)) path.setAttribute("d", search[part]);
    }
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * scale), 1));
    [context.canvas.width, context.canvas.height] = [width, height];
    [this.scale, this.painted] = [scale, ""];
    this.image = new ImageData(width, height);
    this.owners = new Uint32Array(width * height);
    const own = board.spot * search.grain * scale;
    const roomy = Math.sqrt((DOTTED_SHARE * width * height) / search.turns.length);
    this.dot = Math.max(own, Math.min(roomy, (LARGEST_DOT * scale) / density));
    // The earliest expansion of a pixel is stamped last.
    for (let at = search.turns.length - 1; at >= 0; at--) {
      this.cover(at, (first, end) => this.owners.fill(at + 1, first, end));
    }
  }

  /**
   * Calls `fill` with each run of pixels that an expansion's mark covers.
   * @param {number} at
   * @param {(first: number, end: number) => void} fill
   */
  cover(at, fill) {
    const { board, scale, dot, image } = this;
    const { grain } = this.search;
    const side = board.block * grain;
    const [layer, row, col] = cellOf(this.search, at);
    const corner = centre(board, [layer, row - (row % side), col - (col % side)]);
    const [x, y] = corner.map((part) => (part + ((grain - 1) * board.spot) / 2) * scale);
    const isRound = (board.round && grain === 1) || dot > board.spot * grain * scale * 1.5;
    const half = Math.max((dot / 2) * (board.round && dot > 8 ? 0.92 : 1), 0.5);
    const top = Math.max(Math.round(y - half), 0);
    for (let line = top; line < Math.min(Math.round(y + half), image.height); line++) {
      const reach = isRound && half > 1.5 ? Math.sqrt(Math.max(half ** 2 - (line + 0.5 - y) ** 2, 0)) : half;
      const [left, right] = [Math.max(Math.round(x - reach), 0), Math.min(Math.round(x + reach), image.width)];
      fill(line * image.width + left, line * image.width + right);
    }
  }

  /**
   * How many of the kept expansions come no later than `turn`.
   * @param {number} turn
   */
  countTo(turn) {
    const { turns } = this.search;
    let [low, high] = [0, turns.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (turns[middle] <= turn) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Paints the expansions up to `turn`. Those after `before` are the latest, until the search is over.
   * @param {number} before
   * @param {number} turn
   */
  show(before, turn) {
    const { search, owners, colours, latest } = this;
    const isFinished = turn >= search.expanded;
    find(this.element, ".count", HTMLElement).textContent = `${grouped(Math.min(turn, search.expanded))} expanded`;
    this.element.classList.toggle("finished", isFinished);
    const [old, all] = [this.countTo(isFinished ? turn : before), this.countTo(turn)];
    if (this.painted === `${old} ${all}`) return;
    this.painted = `${old} ${all}`;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < owners.length; at++) {
      const owner = owners[at];
      pixels[at] = owner === 0 || owner > all ? 0 : colours[owner - 1];
    }
    for (let at = old; at < all; at++) this.cover(at, (first, end) => pixels.fill(latest, first, end));
    this.context.putImageData(this.image, 0, 0);
  }

  /**
   * The cell under the pointer, if there is one.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const { left, top, width } = this.frame.getBoundingClientRect();
    const density = width / this.box.width;
    return cellAt(this.board, [(clientX - left) / density, (clientY - top) / density]);
  }

  /**
   * Marks `cell`, and says what the search did there. With none, it clears that.
   * @param {Cell | undefined} cell
   */
  point(cell) {
    const { board, box } = this;
    const cursor = find(this.element, ".cursor", HTMLElement);
    cursor.hidden = !cell;
    this.readout.tell(cell);
    if (!cell) return;
    const [x, y] = centre(board, cell);
    const size = `max(${LEAST_CURSOR}px, ${(100 * board.spot) / box.width}cqw)`;
    const [left, top] = [`${(100 * x) / box.width}%`, `${(100 * y) / box.height}%`];
    Object.assign(cursor.style, { left, top, width: size, height: size });
  }
}
