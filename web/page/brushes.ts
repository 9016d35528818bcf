// The brushes: the usual ones, which the page lists, and those that a legend adds.
import { byId, drawn, make } from "./dom.ts";
import type { End, Paint, Tools } from "./protocol.ts";
import type { Store } from "./work.ts";

const OWN = "symbol ";

export class Brushes {
  private form = byId("brushes", HTMLFormElement);
  private listed = "";

  constructor(private store: Store) {
    store.follow(["piece"], ({ piece }) => {
      for (const name of this.form.querySelectorAll(".piece-name")) name.textContent = piece;
    });
  }

  chosen(): Paint | End {
    const value = this.form.querySelector<HTMLInputElement>(":checked")?.value ?? "wall";
    switch (value) {
      case "start":
      case "goal":
        return value;
      case "white":
      case "black":
        return { tile: "piece", name: this.store.work.piece, side: value };
      case "floor":
      case "wall":
      case "pit":
      case "mud":
        return { tile: value };
      default:
        return { tile: "symbol", symbol: value.slice(OWN.length) };
    }
  }

  show({ brushes }: Tools): void {
    if (this.listed === JSON.stringify(brushes)) return;
    this.listed = JSON.stringify(brushes);
    const chosen = this.form.querySelector<HTMLInputElement>(":checked")?.value;
    const labels = brushes.map(({ symbol, meaning, swatch }) => {
      const [value, title] = [OWN + symbol, `${symbol}: ${meaning}`];
      const radio = make("input", { type: "radio", name: "brush", value, checked: value === chosen, ariaLabel: title });
      const picture = drawn(`<svg viewBox="0 0 24 24" aria-hidden="true">${swatch}</svg>`);
      const name = picture.textContent.trim() === symbol ? [] : [make("code", {}, symbol)];
      return make("label", { title }, radio, picture, ...name);
    });
    byId("own-brushes").replaceChildren(...labels);
    if (!this.form.querySelector(":checked")) this.form.reset();
  }
}
