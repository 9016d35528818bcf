// Races the chosen strategies, and shows the command's own report of that.
import { byId, make, reflect } from "./dom.ts";
import type { Edits, Gesture } from "./edits.ts";
import { Engine } from "./engine.ts";
import type { Outline } from "./protocol.ts";
import { Status } from "./status.ts";
import type { Store, Work } from "./work.ts";

/** Those that a class meets first. They are ticked until the user chooses. */
const CLASSICS = ["bfs", "dijkstra", "astar", "greedy"];
const WITH_OWN_ESTIMATE = "astar:estimate=own";

export class Race {
  /** The page of the last race. */
  report?: string;
  private racer = new Engine();
  private status = new Status(byId("race-status"), this.racer);
  private estimate = byId("estimate", HTMLInputElement);
  private more = byId("more-strategies", HTMLInputElement);
  private offered: Outline["strategies"] = [];
  /** Whether the config has changed since the last race, and whether one is to begin once the config is read. */
  private isStale = true;
  private isDue = false;
  private races = 0;

  constructor(
    private store: Store,
    edits: Edits,
  ) {
    let typing: Gesture | undefined;
    this.estimate.onfocus = () => (typing = undefined);
    this.estimate.oninput = () => edits.apply({ kind: "estimate", formula: this.estimate.value }, (typing ??= edits.begin()));
    this.more.oninput = () => store.change({ moreStrategies: this.more.value });
    byId("strategies").onchange = () => store.change({ strategies: this.ticked() });
    byId("all-strategies").onclick = () => {
      const usual = this.usual();
      store.change({ strategies: this.ticked().length < usual.length ? usual : [] });
    };
    byId("race-form").onsubmit = (event) => {
      event.preventDefault();
      void this.run();
    };
    store.follow(["strategies", "moreStrategies"], (work) => this.showChoice(work));
    store.follow(["config", "input", "files"], ({ view }, { isReplaced = false }) => {
      [this.isStale, this.isDue] = [true, isReplaced && view === "race"];
      byId("report").classList.add("stale");
      if (isReplaced) this.showReport(undefined);
    });
    store.follow(["view"], ({ view }, { isReplaced }) => view === "race" && this.isStale && !isReplaced && void this.run());
  }

  show({ strategies, estimate }: Outline): void {
    reflect(this.estimate, estimate);
    if (JSON.stringify(strategies) !== JSON.stringify(this.offered)) {
      this.offered = strategies;
      const box = (name: string): HTMLElement => make("input", { type: "checkbox", value: name });
      byId("strategies").replaceChildren(...strategies.map(({ name, about }) => make("label", { title: about }, box(name), name)));
    }
    this.showChoice(this.store.work);
    if (this.isDue) void this.run();
  }

  private usual(): string[] {
    return this.offered.filter(({ isUsual }) => isUsual).map(({ name }) => name);
  }

  private boxes(): HTMLInputElement[] {
    return [...byId("strategies").querySelectorAll("input")];
  }

  private ticked(): string[] {
    return this.boxes().filter((box) => box.checked).map((box) => box.value);
  }

  private showChoice({ strategies, moreStrategies }: Work): void {
    const names = this.usual();
    const usual = names.some((name) => CLASSICS.includes(name)) ? CLASSICS : names;
    for (const box of this.boxes()) box.checked = (strategies ?? usual).includes(box.value);
    reflect(this.more, moreStrategies);
  }

  private async run(): Promise<void> {
    const { config, input, files, moreStrategies } = this.store.work;
    const typed = moreStrategies.split(/[\s,]+/).filter((name) => name);
    const strategies = [...this.ticked(), ...typed, ...(this.estimate.value.trim() ? [WITH_OWN_ESTIMATE] : [])];
    const race = ++this.races;
    [this.isStale, this.isDue] = [false, false];
    this.racer.stop();
    this.status.begin(() => this.racer.stop());
    const { value, fault } = await this.racer.call("race", { config, input, strategies }, files);
    if (race !== this.races) return;
    this.status.rest(value || fault ? "" : "Stopped.");
    this.showReport(value);
    byId("race-fault").textContent = fault?.text ?? "";
  }

  /** The report has scripts, so it gets a frame that can reach nothing of this page. */
  private showReport(report: string | undefined): void {
    const frame = make("iframe", { title: "The race's table and replay", allow: "fullscreen *" });
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = report ?? "";
    this.report = report;
    byId("report").replaceChildren(...(report ? [frame] : []));
    byId("report").classList.toggle("stale", this.isStale);
    byId("save-report").hidden = !report;
  }
}
