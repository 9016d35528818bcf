// Keeps work in the browser. Whatever has been edited stays there until its owner deletes it.
import { debounced } from "./dom.ts";
import { notify } from "./notice.ts";
import { attempt } from "./storage.ts";
import { BLANK, type Store, type Work, fromJson, toJson } from "./work.ts";

const PREFIX = "wazir draft ";
/** Each tab remembers which draft it has open. */
const OPEN = "wazir open draft";
const SAVE_AFTER_MS = 300;

export interface Draft {
  key: string;
  time: number;
  /** Whether it is more than an example, a link or a file as that was opened. */
  isEdited: boolean;
  work: Work;
}

const newKey = (): string => `${PREFIX}${Date.now()} ${Math.random()}`;

function read(key: string): Draft | undefined {
  return attempt(() => {
    const json = localStorage.getItem(key) ?? "";
    const { time, isEdited, work } = JSON.parse(json) as { time: number; isEdited: boolean; work: string };
    return { key, time, isEdited, work: fromJson(work) };
  });
}

export class Drafts {
  private open: Omit<Draft, "work"> = { key: newKey(), time: 0, isEdited: false };
  private isSaved = true;
  /** Edited work that the browser would not store. It lasts as long as the page. */
  private unstored: Draft[] = [];

  constructor(private store: Store) {
    const saveSoon = debounced(SAVE_AFTER_MS, () => this.save());
    store.follow(["config", "input", "files"], (_, { isReplaced }) => (this.open.isEdited ||= !isReplaced));
    store.follow(Object.keys(BLANK) as (keyof Work)[], () => {
      this.isSaved = false;
      saveSoon();
    });
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (this.unstored.length > 0 || (!this.isSaved && this.open.isEdited)) event.preventDefault();
    });
  }

  /** The newest first. */
  all(): Draft[] {
    this.save();
    const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
    const stored = keys.filter((key) => this.unstored.every((draft) => draft.key !== key)).flatMap((key) => read(key) ?? []);
    return [...stored, ...this.unstored].sort((one, other) => other.time - one.time);
  }

  /** What this tab had open, or else any tab. */
  last(): Draft | undefined {
    return read(attempt(() => sessionStorage.getItem(OPEN)) ?? "") ?? this.all()[0];
  }

  isOpen(draft: Draft): boolean {
    return draft.key === this.open.key;
  }

  delete({ key }: { key: string }): void {
    attempt(() => localStorage.removeItem(key));
    this.unstored = this.unstored.filter((draft) => draft.key !== key);
  }

  resume({ work, ...draft }: Draft): void {
    if (draft.key === this.open.key) return;
    this.close();
    this.unstored = this.unstored.filter(({ key }) => key !== draft.key);
    this.open = draft;
    this.store.change(work, { isReplaced: true });
  }

  /** Opens other work, and offers a way back to any that was edited: by default, to what is open. */
  replace(work: Work, before = this.close()): void {
    this.open = { key: newKey(), time: 0, isEdited: false };
    this.store.change(work, { isReplaced: true });
    if (before?.isEdited) notify("Your earlier work is kept, under Examples.", { label: "Back to it", run: () => this.resume(before) });
    else if (before) this.delete(before);
  }

  private close(): Draft | undefined {
    this.save();
    const draft = { ...this.open, work: this.store.work };
    if (!draft.isEdited) this.delete(draft);
    else if (!this.isSaved) this.unstored.push(draft);
    return draft;
  }

  private save(): void {
    if (this.isSaved) return;
    // If another tab has written to this draft meanwhile, both are kept.
    const stored = read(this.open.key);
    const key = stored?.isEdited && stored.time !== this.open.time ? newKey() : this.open.key;
    const draft = { key, time: Date.now(), isEdited: this.open.isEdited };
    attempt(() => {
      localStorage.setItem(key, JSON.stringify({ ...draft, work: toJson(this.store.work) }));
      [this.open, this.isSaved] = [draft, true];
      sessionStorage.setItem(OPEN, key);
    });
    document.body.classList.toggle("unsaved", !this.isSaved && this.open.isEdited);
  }
}
