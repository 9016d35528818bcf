// What the page asks of the engine, and what it gets. The other side is ../src/request.rs.

/** A layer, a row and a column, from 0. */
export type Cell = [layer: number, row: number, col: number];
export type Size = [rows: number, cols: number];
export type End = "start" | "goal";

/** A layer, a row or a column of a panel. A spot's centre is the sum of the three that it lies in. */
export interface Line {
  name: string;
  x: number;
  y: number;
}

export interface Grid {
  /** The first cell in view. */
  first: Cell;
  axes: [layers: Line[], rows: Line[], cols: Line[]];
  /** The corners of a spot, from its centre. */
  outline: [x: number, y: number][];
  /** Whether a spot stands for many cells. */
  isShrunk: boolean;
  isCropped: boolean;
}

/** The engine has made every user's text in `svg` and `key` harmless. The rest is plain text. */
export interface Panel {
  summary: string;
  notes: string[];
  svg: string;
  key: string;
  grid: Grid;
  starts: Cell[];
  goals: Cell[];
}

export interface Fault {
  message: string;
  /** With its excerpt and its help. */
  text: string;
  isWarning: boolean;
  /** In the config, in characters from 1. */
  place: { line: number; column: number; endColumn: number } | null;
}

export interface Answered {
  isProblem: boolean;
  /** Each with the place of its query, or of its case. */
  drawn: { place: number; panel: Panel }[];
  hasMore: boolean;
  faults: Fault[];
}

export interface Outline {
  title: string;
  isProblem: boolean;
  ask: string;
  piece: string;
  estimate: string;
  pieces: string[];
  strategies: { name: string; about: string; isUsual: boolean }[];
}

export interface Tools {
  size: Size | null;
  brushes: { symbol: string; meaning: string; swatch: string }[];
}

export type Paint =
  | { tile: "floor" | "wall" | "pit" | "mud" }
  | { tile: "piece"; name: string; side: "white" | "black" }
  | { tile: "symbol"; symbol: string };

export type Edit =
  | { kind: "stroke"; paint: Paint; cells: Cell[] }
  | { kind: "move"; end: End; from: Cell | null; to: Cell }
  | { kind: "resize"; size: Size }
  | { kind: "generate"; generator: string | null; size: Size; seed: number }
  | { kind: "open" | "piece"; name: string }
  | { kind: "ask"; ask: string; piece: string }
  | { kind: "estimate"; formula: string };

interface Asked {
  config: string;
  input: string;
}

/** For each request: what it carries, and what it gives. A `side` is about how many pixels a board has. */
export interface Requests {
  answer: [Asked & { side: number }, Answered];
  cases: [Asked & { side: number }, Answered];
  picture: [Asked & { place: number }, string];
  sketch: [{ config: string; query: number; side: number }, Panel];
  outline: [{ config: string; query: number }, Outline | null];
  tools: [{ config: string }, Tools];
  edit: [{ config: string; query: number; edit: Edit }, string];
  complete: [{ before: string; after: string }, { word: string; about: string; isKey: boolean }[]];
  pieces: [object, { name: string; library: string | null }[]];
  piece: [{ config: string; name: string }, { diagram: string; facts: [label: string, text: string][] }];
  race: [Asked & { strategies: string[] }, string];
}

export type ToWorker = { module: WebAssembly.Module } | { request: string; names: string[]; contents: Uint8Array[] };

export interface Progress {
  text: string;
  /** From 0 to 1, if the end is known. */
  done?: number;
}

export type FromWorker =
  | { kind: "reply"; json: string; output: Uint8Array<ArrayBuffer>; memory: number; ms: number }
  | { kind: "progress"; progress: Progress }
  | { kind: "crash"; message: string };
