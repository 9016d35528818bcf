// Keeps the answer in step with the work.
import type { Board } from "./board.ts";
import { byId, make, prose } from "./dom.ts";
import { Engine } from "./engine.ts";
import type { Answered, Fault } from "./protocol.ts";
import { Status } from "./status.ts";
import { attempt } from "./storage.ts";
import type { Store, Work } from "./work.ts";

/** A search that is overtaken may take so long to finish, since a new worker takes time too. */
const PATIENCE_MS = 120;
/**
 * After so long without an answer, the board is drawn without one. A board that may be large waits longer, since
 * laying it a second time would slow its search down.
 */
const SKETCH_AFTER_MS = { small: 60, other: 1500 };
/** A page that shows more text than this is slow. */
const SHOWN_BYTES = 100_000;

/** A tab that is killed, as a phone does when memory runs short, leaves this in its storage. */
const SEARCHING = "wazir searching";

/** Pictures come in out of order. Of one version of the work, that of a finished search is the later. */
interface Moment {
  version: number;
  isFinal: boolean;
}

const isEarlier = (one: Moment, other: Moment): boolean =>
  one.version === other.version ? other.isFinal && !one.isFinal : one.version < other.version;

export class Answers {
  /** What the command would print. */
  output = new Uint8Array();
  /** It is called when a search is over, or has turned out to be long. */
  onSettled?: () => void;
  onFaults?: (faults: Fault[]) => void;
  private searcher = new Engine();
  private status = new Status(byId("status"), this.searcher);
  private answered?: Answered;
  /** Counts the changes of the work. */
  private version = 0;
  /** What the board shows. Nothing earlier is drawn. */
  private drawn: Moment = { version: 0, isFinal: false };
  /** Whether the last search of a small board was slow, so that an edit is drawn before its answer. */
  private isSlow = false;
  private began?: number;
  private timers: number[] = [];

  constructor(
    private store: Store,
    private helper: Engine,
    private board: Board,
  ) {
    store.follow(["config", "input", "files"], (_, { isReplaced }) => {
      if (isReplaced) this.forget();
      if (this.version === 0 && attempt(() => sessionStorage.getItem(SEARCHING))) this.holdBack();
      else this.refresh();
    });
    store.follow(["shown"], () => this.show());
    addEventListener("pagehide", () => attempt(() => sessionStorage.removeItem(SEARCHING)));
    const choice = byId("shown", HTMLSelectElement);
    choice.onchange = () => store.change({ shown: choice.selectedIndex });
  }

  /** The place of the query that is shown. */
  query(): number {
    return this.answered?.isProblem ? 0 : (this.shown()?.place ?? 0);
  }

  private shown(): Answered["drawn"][number] | undefined {
    return this.answered?.drawn[this.store.work.shown] ?? this.answered?.drawn[0];
  }

  private forget(): void {
    [this.answered, this.isSlow] = [undefined, false];
    this.drawn = { version: this.version + 1, isFinal: false };
    this.board.clear();
    this.say("Searching…");
  }

  /** The search might take the tab down again, before the user could change anything. */
  private holdBack(): void {
    this.version++;
    this.say("The browser closed this page during its search, most likely for want of memory.", true);
    this.status.rest("", { label: "Run again", run: () => this.refresh() });
  }

  private refresh(): void {
    this.version++;
    if (this.isSlow) this.sketchMeanwhile();
    document.body.dataset["answer"] = "pending";
    if (this.began === undefined) return void this.search();
    this.later(this.began + PATIENCE_MS - performance.now(), () => this.searcher.stop());
  }

  /** Does something after a time, unless the search at hand is over by then. */
  private later(ms: number, action: () => unknown): void {
    this.timers.push(window.setTimeout(action, ms));
  }

  private async search(): Promise<void> {
    const { version, store: { work } } = this;
    this.began = performance.now();
    this.status.begin(() => [this.searcher, this.helper].forEach((engine) => engine.stop()));
    const isSmall = this.board.panel?.grid.isShrunk === false;
    let isSlow = false;
    this.later(SKETCH_AFTER_MS[isSmall ? "small" : "other"], () => {
      if (!this.isSlow) this.sketchMeanwhile();
      this.isSlow = isSlow = isSmall;
      this.onSettled?.();
    });
    this.later(PATIENCE_MS, () => attempt(() => sessionStorage.setItem(SEARCHING, "yes")));
    const request = { config: work.config, input: work.input, side: this.board.side };
    const { value, fault, output, ms } = await this.searcher.call("answer", request, work.files);
    const isLatest = version === this.version;
    const faults = value?.faults ?? (fault ? [fault] : []);
    if (isLatest) {
      if (ms !== undefined) this.status.finish(ms);
      else this.status.rest("", { label: "Run again", run: () => this.refresh() });
      this.showOutput(output);
      this.onFaults?.(faults);
    }
    if (value?.isProblem && isLatest) {
      const { value: cases } = await this.searcher.call("cases", request, work.files);
      Object.assign(value, { drawn: cases?.drawn ?? [], hasMore: cases?.hasMore ?? false });
    }
    this.timers.splice(0).forEach(clearTimeout);
    attempt(() => sessionStorage.removeItem(SEARCHING));
    [this.began, this.isSlow] = [undefined, isSlow];
    // In a drag there is always a later edit, so an answer that is overtaken is still worth drawing.
    if (version !== this.version) void this.search();
    const moment = { version, isFinal: true };
    if (value && value.drawn.length > 0 && !isEarlier(moment, this.drawn)) {
      [this.answered, this.drawn] = [value, moment];
      this.show();
    } else if (version === this.version) {
      const error = faults.find((each) => !each.isWarning);
      const words = error?.message ?? (value ? "There is no answer to draw." : "Stopped.");
      await this.sketch(work, moment, words, error !== undefined);
    }
    if (version !== this.version) return;
    document.body.dataset["answer"] = "shown";
    this.onSettled?.();
  }

  private sketchMeanwhile(): void {
    void this.sketch(this.store.work, { version: this.version, isFinal: false }, "Searching…");
  }

  /** Draws the board with no answer on it, or else dims the last one. */
  private async sketch(work: Work, moment: Moment, words: string, isError = false): Promise<void> {
    const request = { config: work.config, query: this.query(), side: this.board.side };
    const { value } = await this.helper.call("sketch", request, work.files);
    if (isEarlier(moment, this.drawn)) return;
    this.drawn = moment;
    if (value) this.board.show(value);
    else this.board.setStale(true);
    byId("shown").hidden = true;
    this.say(words, isError);
  }

  private show(): void {
    const [choice, shown] = [byId("shown", HTMLSelectElement), this.shown()];
    if (!this.answered || !shown) return;
    const { drawn, isProblem, hasMore } = this.answered;
    this.board.show(shown.panel);
    this.say(shown.panel.summary);
    choice.hidden = drawn.length < 2;
    const label = (place: number, index: number): string =>
      isProblem ? `Case ${place + 1}` : `Answer ${index + 1} of ${hasMore ? "the first " : ""}${drawn.length}`;
    if (!choice.hidden) choice.replaceChildren(...drawn.map((each, index) => make("option", { selected: each === shown }, label(each.place, index))));
  }

  private say(words: string, isError = false): void {
    const summary = byId("summary");
    summary.replaceChildren(...(isError ? prose(words) : [words]));
    summary.classList.toggle("error", isError);
  }

  private showOutput(output: Uint8Array<ArrayBuffer>): void {
    this.output = output;
    const rest = output.length > SHOWN_BYTES ? "\n… Save the output to see all of it." : "";
    const text = new TextDecoder().decode(output.subarray(0, SHOWN_BYTES)) + rest;
    for (const id of ["output", "solved"]) byId(id).textContent = text;
  }
}
