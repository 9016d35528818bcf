// Where the cells of a drawn board are.
import type { Cell, Grid, Line } from "./protocol.ts";

export interface Point {
  x: number;
  y: number;
}

export const isSame = (one: Cell | undefined, other: Cell | undefined): boolean => String(one) === String(other);

const linesOf = ({ axes, first }: Grid, cell: Cell): (Line | undefined)[] =>
  axes.map((lines, axis) => lines[(cell[axis] ?? 0) - (first[axis] ?? 0)]);

/** It is undefined for a cell that is not in view. */
export function centreOf(grid: Grid, cell: Cell): Point | undefined {
  const [layer, row, col] = linesOf(grid, cell);
  return layer && row && col && { x: layer.x + row.x + col.x, y: layer.y + row.y + col.y };
}

export function nameOf(grid: Grid, cell: Cell): string {
  const [layer, row, col] = linesOf(grid, cell);
  return `${layer?.name ? `${layer.name}, ` : ""}row ${row?.name}, column ${col?.name}`;
}

/** From a spot's centre to its corners. */
export const radiusOf = (grid: Grid): number => Math.hypot(...(grid.outline[0] ?? [1, 1]));

export function cellAt(grid: Grid, { x, y }: Point): Cell | undefined {
  const [layers, rows, cols] = grid.axes;
  const [height, width] = [rows[1]?.y ?? Infinity, cols[1]?.x ?? Infinity];
  let [nearest, least]: [Cell | undefined, number] = [undefined, radiusOf(grid)];
  layers.forEach((corner, layer) => {
    // The lines of a hex board are shifted, so the neighbours of the likely cell are tried too.
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        const [row, col] = [Math.round((y - corner.y) / height) + down, Math.round((x - corner.x) / width) + right];
        const cell: Cell = [grid.first[0] + layer, grid.first[1] + row, grid.first[2] + col];
        const centre = centreOf(grid, cell);
        const distance = centre ? Math.hypot(centre.x - x, centre.y - y) : Infinity;
        if (distance <= least) [nearest, least] = [cell, distance];
      }
    }
  });
  return nearest;
}

/** The cells on the way from one point to another. A quick pointer skips many. */
export function cellsAlong(grid: Grid, from: Point, to: Point): Cell[] {
  const steps = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / radiusOf(grid));
  const at = (share: number): Point => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  return Array.from({ length: steps }, (_, step) => cellAt(grid, at((step + 1) / steps))).filter((cell) => cell !== undefined);
}

/** The path data of a cell's outline; empty if it is not in view. */
export function outlineOf(grid: Grid, cell: Cell): string {
  const centre = centreOf(grid, cell);
  return centre ? `M${grid.outline.map(([x, y]) => `${centre.x + x} ${centre.y + y}`).join(" ")}z` : "";
}
