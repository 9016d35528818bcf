// Paints each strategy's expansions over its board, on one clock.

/**
 * @typedef {object} Search
 * @property {number} expanded How many expansions it made in all.
 * @property {number[][]} frames The spots that each frame adds, as gaps from the one before.
 */

/**
 * @typedef {object} Recording Lengths are in the board's own pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} spot The width of a spot.
 * @property {boolean} round Whether spots are hexagons, which are painted as discs.
 * @property {[number, number][]} cols How far each spot of a line is from its first.
 * @property {[number, number][]} lines The top left corner of each line of spots.
 * @property {number[]} clock How many expansions each frame has seen.
 * @property {Search[]} searches One for each panel.
 */

const PLAY_MS = 12000;
const SLOWEST_FRAME_MS = 250;
const CANVAS_SIDE = 768;
// A few scattered expansions, such as jump points, would be lost on a large board.
const FEW_EXPANSIONS = 500;
const LEAST_DOT = 12;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {Recording} */
const recording = JSON.parse(find(document, "#recording", HTMLScriptElement).text);
const lastFrame = recording.clock.length - 1;
const play = find(document, "#play", HTMLButtonElement);
const scrub = find(document, "#scrub", HTMLInputElement);
const style = getComputedStyle(document.documentElement);
const expandedColour = style.getPropertyValue("--expanded");
const latestColour = style.getPropertyValue("--latest");

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

class Panel {
  /**
   * @param {Element} element
   * @param {Search} search
   */
  constructor(element, search) {
    this.element = element;
    this.search = search;
    /** How many frames the canvas holds. */
    this.painted = 0;
    this.scale = CANVAS_SIDE / Math.max(recording.width, recording.height);
    const canvas = find(element, "canvas", HTMLCanvasElement);
    canvas.width = Math.ceil(recording.width * this.scale);
    canvas.height = Math.ceil(recording.height * this.scale);
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
  }

  /** @param {number} frame */
  show(frame) {
    const { context, search } = this;
    if (frame < this.painted) {
      context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      this.painted = 0;
    }
    // The last frame painted is painted again, since it is no longer the latest.
    for (let index = Math.max(this.painted - 1, 0); index < frame; index++) {
      const isLatest = index === frame - 1 && frame < lastFrame;
      this.paint(search.frames[index] ?? [], isLatest ? latestColour : expandedColour);
    }
    this.painted = frame;
    const count = Math.min(recording.clock[frame], search.expanded);
    find(this.element, ".count", HTMLElement).textContent = `${grouped(count)} expanded`;
    this.element.classList.toggle("finished", count === search.expanded);
  }

  /**
   * @param {number[]} gaps
   * @param {string} colour
   */
  paint(gaps, colour) {
    const { context, scale } = this;
    const size = recording.spot * scale;
    const dot = this.search.expanded <= FEW_EXPANSIONS && size < LEAST_DOT ? LEAST_DOT : 0;
    context.fillStyle = colour;
    let spot = 0;
    for (const gap of gaps) {
      spot += gap;
      const [left, top] = recording.lines[Math.floor(spot / recording.cols.length)];
      const [right, down] = recording.cols[spot % recording.cols.length];
      const x = (left + right) * scale;
      const y = (top + down) * scale;
      if (recording.round || dot) {
        context.beginPath();
        context.arc(x + size / 2, y + size / 2, (dot || size) * 0.46, 0, 2 * Math.PI);
        context.fill();
      } else {
        // Whole pixels leave no seams between neighbours.
        context.fillRect(Math.round(x), Math.round(y), Math.ceil(size), Math.ceil(size));
      }
    }
  }
}

const panels = Array.from(
  document.querySelectorAll(".panel"),
  (element, index) => new Panel(element, recording.searches[index]),
);
let shown = 0;
/** @type {number | undefined} The animation request, while the replay plays. */
let playing;

/** @param {number} frame */
function show(frame) {
  shown = Math.max(0, Math.min(frame, lastFrame));
  const time = `${grouped(recording.clock[shown])} of ${grouped(recording.clock[lastFrame])}`;
  scrub.valueAsNumber = shown;
  scrub.setAttribute("aria-valuetext", time);
  find(document, "#clock", HTMLElement).textContent = time;
  for (const panel of panels) panel.show(shown);
}

function pause() {
  if (playing !== undefined) cancelAnimationFrame(playing);
  playing = undefined;
  play.textContent = "Play";
}

function toggle() {
  if (playing !== undefined) return pause();
  const first = shown === lastFrame ? 0 : shown;
  const began = performance.now();
  const frameMs = Math.min(PLAY_MS / lastFrame, SLOWEST_FRAME_MS);
  const advance = () => {
    show(first + Math.floor((performance.now() - began) / frameMs));
    if (shown === lastFrame) pause();
    else playing = requestAnimationFrame(advance);
  };
  play.textContent = "Pause";
  advance();
}

/** @param {number} frame */
function seek(frame) {
  pause();
  show(frame);
}

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": toggle,
  ArrowLeft: () => seek(shown - 1),
  ArrowRight: () => seek(shown + 1),
  Home: () => seek(0),
  End: () => seek(lastFrame),
};

play.addEventListener("click", toggle);
find(document, "#back", HTMLButtonElement).addEventListener("click", () => seek(shown - 1));
find(document, "#step", HTMLButtonElement).addEventListener("click", () => seek(shown + 1));
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const action = keys[event.key];
  // Space presses a focused button, and arrows scroll the focused table.
  const owner = event.key === " " ? "button" : ".scroller";
  const isTaken = event.target instanceof Element && event.target.matches(owner);
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

scrub.max = String(lastFrame);
// The finished searches say the most to a reader who presses nothing.
show(lastFrame);
