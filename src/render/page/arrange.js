// Sets the panels in columns, with their boards as large as the screen allows.

/** @typedef {import("./panel.js").Panel} Panel */

/** In pixels: between two panels, the least width for a panel's text, and a board worth showing. */
const GAP = 16;
const LEAST_PANEL = 280;
const LEAST_BOARD = 280;

/**
 * All are in view if they can be. Otherwise they scroll, and each row of them fits by itself.
 * @param {HTMLElement} grid
 * @param {Panel[]} panels Those that are shown.
 * @param {number} tall The height that the screen has for them.
 */
export function setInColumns(grid, panels, tall) {
  const ratio = Number(grid.style.getPropertyValue("--ratio"));
  const count = Math.max(panels.length, 1);
  const most = Math.min(Math.max(Math.floor((grid.clientWidth + GAP) / (LEAST_PANEL + GAP)), 1), count);
  const set = (/** @type {number} */ columns, /** @type {number} */ rows) => {
    const wide = Math.floor((grid.clientWidth + GAP) / columns - GAP);
    grid.style.setProperty("--columns", String(columns));
    grid.style.setProperty("--panel", `${wide}px`);
    // The text round a board wraps, so its height is known only once the panel has its width.
    const text = Math.max(0, ...panels.map(({ element, frame }) => element.offsetHeight - frame.offsetHeight));
    const high = Math.max(tall / rows - text - 1, LEAST_BOARD / 4);
    const width = Math.max(Math.floor(Math.min(wide, high * ratio)), 1);
    grid.style.setProperty("--board", `${width}px`);
    return width;
  };
  const setAll = (/** @type {number} */ columns) => set(columns, Math.ceil(count / columns));
  // A trial that shortened the page would make the browser scroll.
  grid.style.minHeight = `${grid.offsetHeight}px`;
  const widths = Array.from({ length: most }, (_, index) => setAll(index + 1));
  const widest = Math.max(...widths);
  if (Math.max(widest, widest / ratio) >= LEAST_BOARD) setAll(widths.lastIndexOf(widest) + 1);
  else set(most, 1);
  grid.style.minHeight = "";
}
