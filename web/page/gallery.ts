// The bundled configs and problems, and the user's own drafts, each with its picture.
import { byId, drawn, make } from "./dom.ts";
import type { Draft, Drafts } from "./drafts.ts";
import { Engine } from "./engine.ts";
import { BLANK, type Work } from "./work.ts";

export interface Example {
  name: string;
  config: string;
  /** A problem has one. */
  input?: string;
}

/** wazir grew from these two. */
const FOUNDING = ["safe-king", "incomplete-chessboard"];
const THUMBNAIL_SIDE = 260;
/** A picture that takes longer is left out. */
const THUMBNAIL_MS = 1000;

export class Gallery {
  private dialog = byId("gallery", HTMLDialogElement);
  private painter = new Engine();
  /** Pictures are drawn one after another, as their cards come into view. */
  private painted = Promise.resolve();
  private works = new WeakMap<Element, Work>();
  private watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.watcher.unobserve(target);
      this.painted = this.painted.then(() => this.paint(target));
    }
  });

  constructor(
    private drafts: Drafts,
    welcome: string,
  ) {
    const examples = JSON.parse(byId("examples").textContent) as Example[];
    const card = ({ name, config, input = "" }: Example): HTMLElement => {
      const work = { ...BLANK, config, input };
      return this.card(work, name, () => drafts.replace(work));
    };
    const problems = examples.filter(({ input }) => input !== undefined);
    byId("founding").append(...problems.filter(({ name }) => FOUNDING.includes(name)).reverse().map(card));
    byId("configs").append(...[{ name: "welcome", config: welcome }, ...examples.filter(({ input }) => input === undefined)].map(card));
    byId("problems").append(...problems.filter(({ name }) => !FOUNDING.includes(name)).map(card));
    byId("examples-button").onclick = () => {
      this.showDrafts();
      this.dialog.showModal();
    };
  }

  private showDrafts(): void {
    const edited = this.drafts.all().filter((draft) => draft.isEdited);
    byId("drafts").replaceChildren(...edited.map((draft) => this.draftCard(draft)));
    byId("own-work").hidden = edited.length === 0;
  }

  private draftCard(draft: Draft): HTMLElement {
    const isOpen = this.drafts.isOpen(draft);
    const time = new Date(draft.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const card = this.card(draft.work, isOpen ? "open now" : time, () => this.drafts.resume(draft));
    const remove = (): void => {
      if (!confirm("Delete this draft for good?")) return;
      this.drafts.delete(draft);
      this.showDrafts();
    };
    if (!isOpen) card.append(make("button", { className: "delete", ariaLabel: `Delete the draft of ${time}`, onclick: remove }, "✕"));
    return card;
  }

  private card(work: Work, name: string, open: () => void): HTMLElement {
    const onclick = (): void => {
      this.dialog.close();
      open();
    };
    const parts = [make("span", { className: "thumbnail", ariaHidden: "true" }), make("b"), make("small", {}, name)];
    const card = make("li", {}, make("button", { className: "card", value: name, onclick }, ...parts));
    this.works.set(card, work);
    this.watcher.observe(card);
    return card;
  }

  private async paint(card: Element): Promise<void> {
    const { config, input, files } = this.works.get(card) ?? BLANK;
    const timer = setTimeout(() => this.painter.stop(), THUMBNAIL_MS);
    const { value: outline } = await this.painter.call("outline", { config, query: 0 }, files);
    card.querySelector("b")?.append(outline?.title ?? "");
    const { value } = await this.painter.call(outline?.isProblem ? "cases" : "answer", { config, input, side: THUMBNAIL_SIDE }, files);
    clearTimeout(timer);
    card.querySelector(".thumbnail")?.append(drawn(value?.drawn[0]?.panel.svg ?? ""));
  }
}
