// Turns what a pointer or the keyboard does on the board into edits.
import type { Board } from "./board.ts";
import type { Brushes } from "./brushes.ts";
import { byId } from "./dom.ts";
import type { Edits, Gesture } from "./edits.ts";
import { type Point, cellAt, cellsAlong, centreOf, isSame, nameOf } from "./grid.ts";
import { notify } from "./notice.ts";
import type { Cell, Edit, End } from "./protocol.ts";

const STEPS: Record<string, Cell | undefined> = {
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
  PageUp: [-1, 0, 0],
  PageDown: [1, 0, 0],
};
const END_KEYS: Record<string, End | undefined> = { s: "start", g: "goal" };

export class Drawing {
  /** It is false for a problem, whose board comes from its input. */
  isEnabled = true;
  /** A board that follows its answer would slide away under the pointer, so its edit `waits` for the release. */
  private held?: { edit: Edit; gesture: Gesture; waits: boolean };
  private lastPoint: Point = { x: 0, y: 0 };
  private cursor?: Cell;

  constructor(
    private board: Board,
    private brushes: Brushes,
    private edits: Edits,
  ) {
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.pressPointer(event));
    element.addEventListener("pointermove", (event) => this.movePointer(event));
    for (const type of ["pointerup", "pointercancel", "blur"]) element.addEventListener(type, () => this.release());
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => board.mark([]));
    element.addEventListener("keydown", (event) => this.pressKey(event));
    element.addEventListener("keyup", ({ key }) => key === " " && this.release());
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.moveCursor([0, 0, 0]));
  }

  private endAt(cell: Cell): End | undefined {
    const { starts = [], goals = [] } = this.board.panel ?? {};
    if (starts.some((start) => isSame(start, cell))) return "start";
    return goals.some((goal) => isSame(goal, cell)) ? "goal" : undefined;
  }

  private press(cell: Cell, brush = this.brushes.chosen()): void {
    const grid = this.board.panel?.grid;
    if (!grid || !this.isEnabled) return;
    if (grid.isShrunk) return notify("This board is too large to paint on. Change its text instead.");
    const isErasing = typeof brush !== "string" && brush.tile === "floor";
    const grabbed = isErasing ? undefined : this.endAt(cell);
    let edit: Edit;
    if (grabbed) edit = { kind: "move", end: grabbed, from: cell, to: cell };
    else if (typeof brush === "string") edit = { kind: "move", end: brush, from: null, to: cell };
    else edit = { kind: "stroke", paint: brush, cells: [cell] };
    this.held = { edit, gesture: this.edits.begin(), waits: grid.isCropped };
    if (!this.held.waits) this.edits.apply(edit, this.held.gesture);
  }

  private drag(cells: Cell[]): void {
    const { held } = this;
    const last = cells.at(-1);
    if (!held || !last) return;
    const { edit } = held;
    if (edit.kind === "move" && !isSame(edit.to, last)) {
      held.edit = { ...edit, to: last };
    } else if (edit.kind === "stroke") {
      const fresh = cells.filter((cell, place) => !isSame(cell, cells[place - 1] ?? edit.cells.at(-1)));
      if (fresh.length > 0) held.edit = { ...edit, cells: [...edit.cells, ...fresh] };
    }
    if (held.waits) this.board.mark(held.edit.kind === "stroke" ? held.edit.cells : [last]);
    else if (held.edit !== edit) this.edits.apply(held.edit, held.gesture);
  }

  private release(): void {
    if (this.held?.waits) this.edits.apply(this.held.edit, this.held.gesture);
    this.held = undefined;
  }

  private pressPointer(event: PointerEvent): void {
    const grid = this.board.panel?.grid;
    this.lastPoint = this.board.pointOf(event);
    const cell = grid && cellAt(grid, this.lastPoint);
    if (!cell || event.button !== 0 || !event.isPrimary) return;
    this.board.element.setPointerCapture(event.pointerId);
    this.cursor = cell;
    this.press(cell);
  }

  private movePointer(event: PointerEvent): void {
    const grid = this.board.panel?.grid;
    if (!grid || !this.isEnabled || !event.isPrimary) return;
    const [from, to] = [this.lastPoint, this.board.pointOf(event)];
    const cell = cellAt(grid, to);
    this.lastPoint = to;
    if (!this.held?.waits) this.board.mark(cell ? [cell] : []);
    const isOverEnd = this.held ? this.held.edit.kind === "move" : cell !== undefined && this.endAt(cell) !== undefined;
    this.board.element.classList.toggle("grabs", isOverEnd);
    if (this.held && event.buttons) this.drag(cellsAlong(grid, from, to));
  }

  private moveCursor([layers, rows, cols]: Cell): void {
    const { panel } = this.board;
    if (!panel) return;
    const at = this.cursor && centreOf(panel.grid, this.cursor) ? this.cursor : (panel.starts[0] ?? panel.grid.first);
    const next: Cell = [at[0] + layers, at[1] + rows, at[2] + cols];
    const cursor = (this.cursor = centreOf(panel.grid, next) ? next : at);
    this.board.mark([cursor]);
    byId("spoken").textContent = [nameOf(panel.grid, cursor), this.endAt(cursor) ?? []].flat().join(", ");
    this.drag([cursor]);
  }

  /** Space is the keyboard's button: it paints, or drags an end, for as long as it is held. */
  private pressKey(event: KeyboardEvent): void {
    const [step, end] = [STEPS[event.key], END_KEYS[event.key.toLowerCase()]];
    const isPress = event.key === " " || event.key === "Enter" || end !== undefined;
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || isPress)) return;
    event.preventDefault();
    this.moveCursor(step ?? [0, 0, 0]);
    if (!isPress || event.repeat || !this.cursor) return;
    this.press(this.cursor, end);
    if (event.key !== " ") this.release();
  }
}
