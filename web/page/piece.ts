// Picks a piece, or takes one in Betza notation, and shows its diagram and its facts.
import { byId, debounced, drawn, make, prose, reflect } from "./dom.ts";
import type { Edits, Gesture } from "./edits.ts";
import type { Engine } from "./engine.ts";
import type { Outline } from "./protocol.ts";
import type { Store } from "./work.ts";

const STUDY_AFTER_MS = 200;

export class PiecePicker {
  private menu = byId("piece", HTMLSelectElement);
  private field = byId("betza", HTMLInputElement);
  private own = make("optgroup", { label: "In this config" });
  private listed: string[] = [];
  private libraries = new Map<string, string | null>();
  /** The piece that the query named when it was last heard of. */
  private mover = "";
  private typing?: Gesture;
  private studies = 0;

  constructor(
    private store: Store,
    private helper: Engine,
    private edits: Edits,
  ) {
    this.menu.onchange = () => void this.pick(this.menu.value);
    this.field.onfocus = () => (this.typing = undefined);
    this.field.oninput = () => void this.pick(this.field.value.trim(), (this.typing ??= edits.begin()));
    // What is typed comes first, or the last good piece would wipe out the message about a bad one.
    store.follow(["config", "piece"], debounced(STUDY_AFTER_MS, () => this.study(this.field.value.trim() || store.work.piece)));
    store.follow([], () => (this.mover = this.field.value = ""));
    store.follow(["piece"], () => this.showName());
    void this.list();
  }

  /** Those that the config can name as it is. */
  names(): string[] {
    const isKnown = (library: string | null): boolean => library === null || this.store.work.config.includes(library);
    return [...this.listed, ...[...this.libraries].filter(([, library]) => isKnown(library)).map(([name]) => name)];
  }

  show({ piece, pieces }: Outline): void {
    if (piece && piece !== this.mover) this.store.change({ piece });
    [this.mover, this.listed] = [piece, pieces];
    byId("piece-label").textContent = piece ? "Piece" : "Piece to paint";
    this.showName();
  }

  private async list(): Promise<void> {
    const { value: pieces = [] } = await this.helper.call("pieces", {});
    const groups = new Map<string | null, HTMLOptGroupElement>();
    for (const { name, library } of pieces) {
      const group = groups.get(library) ?? make("optgroup", { label: library?.replace(/.*\/|\.toml/g, "") ?? "Built in" });
      group.append(make("option", {}, name));
      groups.set(library, group);
      if (!this.libraries.has(name)) this.libraries.set(name, library);
    }
    this.menu.replaceChildren(this.own, ...groups.values());
    this.showName();
  }

  private showName(): void {
    const { piece } = this.store.work;
    const own = [...new Set([...this.listed, ...(this.libraries.has(piece) ? [] : [piece])])];
    this.own.replaceChildren(...own.map((name) => make("option", {}, name)));
    this.own.hidden = own.length === 0;
    reflect(this.menu, piece);
    reflect(this.field, this.libraries.has(piece) || this.listed.includes(piece) ? "" : piece);
  }

  private async pick(name: string, gesture?: Gesture): Promise<void> {
    if (!name || !(await this.study(name))) return;
    this.store.change({ piece: name });
    this.edits.apply({ kind: "piece", name }, gesture);
  }

  /** Says whether there is such a piece. */
  private async study(name: string): Promise<boolean> {
    const { config, files } = this.store.work;
    const turn = ++this.studies;
    let reply = await this.helper.call("piece", { config, name }, files);
    // It may be of a library that the config does not yet include, or the config may have a mistake elsewhere.
    if (reply.fault && !this.listed.includes(name)) {
      const library = this.libraries.get(name);
      reply = await this.helper.call("piece", { config: library ? `include = ["${library}"]` : "", name });
    }
    const { value, fault } = reply;
    // A bad name takes two calls, so its reply may come after that of a later name.
    if (turn !== this.studies) return value !== undefined;
    byId("piece-fault").replaceChildren(...prose(fault?.message ?? ""));
    this.field.ariaInvalid = String(fault !== undefined);
    if (!value) return false;
    byId("diagram").replaceChildren(drawn(value.diagram));
    byId("facts").replaceChildren(...value.facts.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]));
    return true;
  }
}
