// The controls above the board: the question, the size and the generator.
import { byId, reflect } from "./dom.ts";
import type { Edits } from "./edits.ts";
import type { Outline, Size } from "./protocol.ts";

export class Controls {
  /** The size that a dialog offers. */
  size: Size = [15, 25];
  private ask = byId("ask", HTMLSelectElement);
  /** The last piece that moved. Some questions have none. */
  private mover = "king";

  constructor(edits: Edits) {
    this.ask.onchange = () => edits.apply({ kind: "ask", ask: this.ask.value, piece: this.mover });
    this.offer("resize", (size) => edits.apply({ kind: "resize", size }));
    this.offer("generate", (size) => {
      const generator = byId("generator", HTMLSelectElement).value || null;
      edits.apply({ kind: "generate", generator, size, seed: 1 + Math.floor(Math.random() * 9999) });
    });
  }

  show({ ask, piece }: Outline): void {
    reflect(this.ask, ask.toLowerCase());
    this.mover = piece || this.mover;
  }

  /** Wires a button to its dialog, which asks for a size. */
  private offer(id: string, action: (size: Size) => void): void {
    const dialog = byId(`${id}-dialog`, HTMLDialogElement);
    const [rows, cols] = [byId(`${id}-rows`, HTMLInputElement), byId(`${id}-cols`, HTMLInputElement)];
    byId(id).onclick = () => {
      [rows.valueAsNumber, cols.valueAsNumber] = this.size;
      dialog.showModal();
    };
    dialog.onsubmit = () => action([rows.valueAsNumber, cols.valueAsNumber]);
  }
}
