// Shows a panel: the board, its key, its notes, and the controls that play a puzzle's solution.
import { wire } from "../../src/render/page/player.js";
import { byId, drawn, make } from "./dom.ts";
import { type Point, outlineOf } from "./grid.ts";
import type { Cell, Panel } from "./protocol.ts";

/** A small board is drawn at most so many times its own size. */
const MOST_ZOOM = 1.6;

export class Board {
  readonly element = byId("board");
  panel?: Panel;
  private svg?: SVGSVGElement;
  private cursor = document.createElementNS("http://www.w3.org/2000/svg", "path");
  private marked: Cell[] = [];
  /** About how many pixels a board has along its longer side. */
  side = 600;

  constructor() {
    this.cursor.classList.add("cursor");
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = this.element;
      if (width > 0) this.side = Math.round(Math.max(280, Math.min(width, 1.4 * height)));
    };
    new ResizeObserver(measure).observe(this.element);
    measure();
  }

  show(panel: Panel): void {
    const [before, svg] = [this.panel, drawn(panel.svg).firstElementChild];
    if (!(svg instanceof SVGSVGElement)) return;
    svg.style.maxWidth = `${svg.viewBox.baseVal.width * MOST_ZOOM}px`;
    svg.append(this.cursor);
    // The cells of a large board are an image. Until that has loaded, the last board shows through.
    const [image, last] = [svg.querySelector("image"), this.svg];
    const isAlike = last?.getAttribute("viewBox") === svg.getAttribute("viewBox");
    for (const old of [...this.element.children]) if (!image || !isAlike || old !== last) old.remove();
    image?.addEventListener("load", () => last?.remove());
    this.element.append(svg);
    [this.panel, this.svg] = [panel, svg];
    this.mark(this.marked);
    this.setStale(false);
    if (panel.key !== before?.key) byId("key").replaceChildren(drawn(panel.key));
    byId("notes").replaceChildren(...panel.notes.map((note) => make("li", {}, note)));
    this.offerPlayer([...svg.querySelectorAll("g[data-caption]")]);
  }

  clear(): void {
    for (const id of ["board", "key", "notes", "player"]) byId(id).replaceChildren();
    [this.panel, this.svg] = [undefined, undefined];
  }

  /** A stale board is of an earlier text. */
  setStale(isStale: boolean): void {
    this.element.classList.toggle("stale", isStale);
  }

  /** Outlines these cells, and no others. */
  mark(cells: Cell[]): void {
    const grid = this.panel?.grid;
    this.marked = cells;
    this.cursor.setAttribute("d", grid && !grid.isShrunk ? cells.map((cell) => outlineOf(grid, cell)).join("") : "");
  }

  /** Where a pointer is, in the panel's own units. */
  pointOf({ clientX, clientY }: PointerEvent): Point {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg?.getScreenCTM()?.inverse());
  }

  private offerPlayer(stills: Element[]): void {
    const holder = byId("player");
    if (stills.length < 2) return holder.replaceChildren();
    const controls = make("div", {}, byId("controls", HTMLTemplateElement).content.cloneNode(true));
    controls.querySelector("input")?.setAttribute("max", String(stills.length - 1));
    holder.replaceChildren(controls);
    wire(controls, (shown) => {
      stills.forEach((still, place) => still.setAttribute("display", place === shown ? "inline" : "none"));
      return stills[shown]?.getAttribute("data-caption") ?? "";
    });
  }
}
