// Has the engine write what is done on the board into the text, one gesture after another.
import type { Engine } from "./engine.ts";
import { notify } from "./notice.ts";
import type { Edit } from "./protocol.ts";
import type { Store } from "./work.ts";

/** A drag or a stroke. Each of its edits says all that it has done so far, so only the latest matters. */
export interface Gesture {
  began: number;
  /** The text before it, and the text as it last left it. */
  texts?: [before: string, after: string];
  waiting?: Edit;
}

export class Edits {
  private queue: Gesture[] = [];
  private isBusy = false;

  constructor(
    private store: Store,
    private helper: Engine,
    /** The place of the query that is shown. */
    private query: () => number,
  ) {}

  begin(): Gesture {
    return { began: Date.now() };
  }

  /** An edit is a gesture of its own, unless it is part of one. */
  apply(edit: Edit, gesture = this.begin()): void {
    gesture.waiting = edit;
    if (!this.queue.includes(gesture)) this.queue.push(gesture);
    if (!this.isBusy) void this.work();
  }

  private async work(): Promise<void> {
    this.isBusy = true;
    for (let gesture; (gesture = this.queue.shift()); ) {
      const { waiting: edit, began } = gesture;
      const texts = (gesture.texts ??= [this.store.work.config, this.store.work.config]);
      if (!edit) continue;
      const request = { config: texts[0], query: this.query(), edit };
      const { value, fault } = await this.helper.call("edit", request, this.store.work.files);
      // Anything that has been typed, or undone, meanwhile wins.
      if (value !== undefined && this.store.work.config === texts[1]) {
        texts[1] = value;
        this.store.change({ config: value }, { gesture: began });
      }
      // A dragged end passes over many cells that it cannot stay on.
      if (fault && !(edit.kind === "move" && edit.from)) notify(fault.message);
    }
    this.isBusy = false;
  }
}
