// Says that an engine is at work, and offers to stop it. Most work is over before anything need be said.
import { make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Progress } from "./protocol.ts";

const TICK_MS = 200;

export class Status {
  private text = make("span");
  private bar = make("progress", { hidden: true });
  private button = make("button", { type: "button", hidden: true });
  private progress?: Progress;
  private timer?: number;
  private began = 0;

  constructor(holder: HTMLElement, engine: Engine) {
    holder.append(this.text, this.bar, this.button);
    engine.onProgress = (progress) => (this.progress = progress);
  }

  begin(stop: () => void): void {
    clearInterval(this.timer);
    [this.began, this.progress] = [performance.now(), undefined];
    this.timer = window.setInterval(() => {
      const seconds = `${((performance.now() - this.began) / 1000).toFixed(1)} s`;
      this.show([seconds, this.progress?.text ?? []].flat().join(" · "), { label: "Stop", run: stop });
      this.bar.hidden = false;
      if (this.progress?.done === undefined) this.bar.removeAttribute("value");
      else this.bar.value = this.progress.done;
    }, TICK_MS);
  }

  /** Shows how long it took. */
  finish(ms: number): void {
    this.rest(ms < 1000 ? `${Math.ceil(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
  }

  rest(text: string, action?: { label: string; run: () => void }): void {
    clearInterval(this.timer);
    this.bar.hidden = true;
    this.show(text, action);
  }

  private show(text: string, action?: { label: string; run: () => void }): void {
    this.text.textContent = text;
    Object.assign(this.button, { hidden: !action, textContent: action?.label ?? "", onclick: action?.run ?? null });
  }
}
