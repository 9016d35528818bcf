// All that the user has made and chosen. Every part of the page changes it here, and follows it from here.
import { fromBase64, toBase64 } from "./bytes.ts";
import type { Files } from "./engine.ts";

export interface Work {
  config: string;
  /** A problem's input. */
  input: string;
  files: Files;
  /** The place of the answer that is shown. */
  shown: number;
  view: "board" | "race";
  /** The piece that is studied, and that the brushes for pieces paint. */
  piece: string;
  /** Those that are ticked for a race, unless the choice is left to the page; and any that are typed. */
  strategies: string[] | null;
  moreStrategies: string;
}

export const BLANK: Work = {
  config: "",
  input: "",
  files: new Map(),
  shown: 0,
  view: "board",
  piece: "rook",
  strategies: null,
  moreStrategies: "",
};

/** An editor knows only one kind of line end. */
export const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

export function toJson(work: Work): string {
  return JSON.stringify({ ...work, files: Array.from(work.files, ([name, bytes]) => [name, toBase64(bytes)]) });
}

/** The text may come from anyone, so only fields of the right types are taken. It throws if there is no config. */
export function fromJson(json: string): Work {
  const given = JSON.parse(json) as Partial<Record<keyof Work, unknown>>;
  const isText = (value: unknown): value is string => typeof value === "string";
  const text = (value: unknown, usual: string): string => (isText(value) ? withNewlines(value) : usual);
  const isFile = (value: unknown): value is [string, string] => Array.isArray(value) && value.length === 2 && value.every(isText);
  if (!isText(given.config)) throw new Error("there is no config");
  return {
    config: text(given.config, ""),
    input: text(given.input, ""),
    files: new Map(Array.isArray(given.files) ? given.files.filter(isFile).map(([name, data]) => [name, fromBase64(data)]) : []),
    shown: Number.isSafeInteger(given.shown) ? Math.max(0, Number(given.shown)) : 0,
    view: given.view === "race" ? "race" : "board",
    piece: text(given.piece, BLANK.piece),
    strategies: Array.isArray(given.strategies) ? given.strategies.filter(isText) : null,
    moreStrategies: text(given.moreStrategies, ""),
  };
}

export interface Change {
  /** Whether other work has taken the place of all of it. */
  isReplaced?: boolean;
  /** The time at which a gesture began. All its changes are undone together. */
  gesture?: number;
}

type Listener = (work: Work, change: Change) => unknown;

export class Store {
  work = BLANK;
  private listeners: [(keyof Work)[], Listener][] = [];

  /** A listener is called if one of its `fields` changes, or the work is replaced; and after those before it. */
  follow(fields: (keyof Work)[], listener: Listener): void {
    this.listeners.push([fields, listener]);
  }

  change(parts: Partial<Work>, change: Change = {}): void {
    const before = this.work;
    const after = (this.work = { ...before, ...parts });
    for (const [fields, listener] of this.listeners) {
      if (change.isReplaced || fields.some((field) => after[field] !== before[field])) listener(this.work, change);
    }
  }
}
