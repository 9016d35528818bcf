// Unpacks the recorded searches, and knows where each cell of the board is.

/** @typedef {[number, number]} Point In the board's own pixels. */
/** @typedef {[number, number, number]} Cell Its layer, row and column, from the first in view. */

/**
 * @typedef {object} Board
 * @property {number} spot The width of a spot, which is one cell or a square of them.
 * @property {boolean} round Whether spots are hexagons, which are painted as discs.
 * @property {number} block The cells along a side of a spot.
 * @property {[number, number, number]} size The layers, rows and columns of spots.
 * @property {Point[]} lines The centre of the first spot of each line.
 * @property {Point[]} cols How far each spot of a line is from its first.
 * @property {[number, number, number]} first The user's numbers for the first cell in view.
 * @property {"cells" | "cubes" | "squares"} naming
 * @property {number} unit The ticks in a cost of 1.
 * @property {{most: number, colours: number[][]} | null} heat For a flood, the colours of its costs.
 */

/**
 * @typedef {object} Search Each list has an item for each expansion that was kept, in order.
 * @property {number} expanded How many expansions it made in all.
 * @property {number} grain Above 1, only the first is kept in each square of so many spots a side.
 * @property {number[]} turns
 * @property {number[][]} cells The layers, the rows and the columns.
 * @property {number[]} costs In ticks.
 * @property {number[]} backward 1 for an expansion from the goal.
 * @property {number[]} states The place of each one's state in `spelt`, if it has one there.
 * @property {string[]} spelt States in words.
 * @property {{cell: Cell, cost: number} | null} end Where its path ends, and what that costs.
 * @property {string} lines SVG path data of the path.
 * @property {string} jumps The same for its moves through portals and between layers.
 * @property {string} stops The same for the cells that it stops on.
 */

/**
 * @param {string} packed Base64 of gzip of JSON, whose lists hold the gaps between their numbers.
 * @returns {Promise<{board: Board, searches: Search[]}>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const recording = await new Response(stream).json();
  for (const { turns, cells, costs, backward, states } of recording.searches) {
    for (const list of [turns, ...cells, costs, backward, states]) {
      for (let at = 1; at < list.length; at++) list[at] += list[at - 1];
    }
  }
  return recording;
}

/**
 * The centre of the spot that holds a cell.
 * @param {Board} board
 * @param {Cell} cell
 * @returns {Point}
 */
export function centre({ lines, cols, size, block }, [layer, row, col]) {
  const [left, top] = lines[layer * size[1] + Math.floor(row / block)];
  const [right, down] = cols[Math.floor(col / block)];
  return [left + right, top + down];
}

/**
 * The first cell of the spot under a point, if there is one.
 * @param {Board} board
 * @param {Point} point
 * @returns {Cell | undefined}
 */
export function cellAt({ lines, cols, size, block, spot, round }, [x, y]) {
  let nearest = spot * (round ? 0.58 : 0.5001);
  /** @type {Cell | undefined} */
  let cell;
  lines.forEach(([left, top], line) => {
    if (Math.abs(top - y) > 2 * spot) return;
    cols.forEach(([right, down], col) => {
      const [across, along] = [Math.abs(left + right - x), Math.abs(top + down - y)];
      const distance = round ? Math.hypot(across, along) : Math.max(across, along);
      if (distance >= nearest) return;
      nearest = distance;
      cell = [Math.floor(line / size[1]), (line % size[1]) * block, col * block];
    });
  });
  return cell;
}

/**
 * A cell as its config writes it.
 * @param {Board} board
 * @param {Cell} cell
 */
export function cellName({ first, naming }, cell) {
  const numbers = cell.map((part, axis) => first[axis] + part);
  if (naming !== "squares") return `[${numbers.slice(naming === "cubes" ? 0 : 1).join(", ")}]`;
  let letters = "";
  for (let file = numbers[2]; file > 0; file = Math.floor((file - 1) / 26)) {
    letters = String.fromCharCode(97 + ((file - 1) % 26)) + letters;
  }
  return `${letters}${first[1] - cell[1]}`;
}
