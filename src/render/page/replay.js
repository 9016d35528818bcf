// The controls of the replay: which panels are shown, and the one clock that they share.
import { setInColumns } from "./arrange.js";
import { Panel, find } from "./panel.js";
import { grouped } from "./readout.js";
import { unpack } from "./recording.js";

const FRAMES = 1000;
const PLAY_MS = 15000;
const SLOWEST_FRAME_MS = 400;

const section = find(document, "#replay", HTMLElement);
const stage = find(section, "#stage", HTMLElement);
const grid = find(section, "#panels", HTMLElement);
const play = find(section, "#play", HTMLButtonElement);
const scrub = find(section, "#scrub", HTMLInputElement);
const speed = find(section, "#speed", HTMLSelectElement);
const choices = Array.from(find(section, "#choices", HTMLElement).querySelectorAll("input"));

const { board, searches } = await unpack(find(section, "#recording", HTMLScriptElement).text);
const panels = Array.from(
  grid.querySelectorAll("figure"),
  (element, index) => new Panel(element, board, searches[index]),
);
const chosen = () => panels.filter((_, index) => choices[index].checked);

/** How many expansions each frame has seen. */
let clock = [0];
let shown = 0;
/** @type {number | undefined} The animation request, while the replay plays. */
let playing;
/** @type {{scroll: number, height: number, isLeft: boolean} | undefined} The window before full screen. */
let place;

/**
 * A long replay gathers speed, so that a hundred expansions can still be watched beside a million.
 * @param {number} longest
 */
function clockFor(longest) {
  const last = Math.min(longest, FRAMES);
  const haste = (/** @type {number} */ frame) => (frame / Math.max(last, 1)) ** 3;
  return Array.from({ length: last + 1 }, (_, frame) => frame + Math.floor((longest - last) * haste(frame)));
}

/** @param {number} frame */
function show(frame) {
  shown = Math.max(0, Math.min(frame, clock.length - 1));
  const time = `${grouped(clock[shown])} of ${grouped(clock[clock.length - 1])}`;
  scrub.valueAsNumber = shown;
  scrub.setAttribute("aria-valuetext", time);
  find(section, "#clock", HTMLElement).textContent = time;
  for (const panel of chosen()) panel.show(clock[shown - 1] ?? 0, clock[shown]);
}

function arrange() {
  const bars = ["#controls", "#key"].map((selector) => find(stage, selector, HTMLElement).offsetHeight);
  setInColumns(grid, chosen(), innerHeight - bars[0] - bars[1]);
  for (const panel of chosen()) panel.fit();
  show(shown);
  returnToPlace();
}

function toggleFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  place = { scroll: scrollY, height: innerHeight, isLeft: false };
  return stage.requestFullscreen();
}

/** The page is shorter without the stage, so a browser loses its place there during full screen. */
function returnToPlace() {
  if (!place) return;
  if (document.fullscreenElement) {
    place.isLeft = true;
  } else if (place.isLeft) {
    scrollTo(0, place.scroll);
    // The window may get its own size back only later, and until then the page may be too short.
    if (innerHeight <= place.height) place = undefined;
  }
}

/** Shows the chosen panels, on a clock that runs to the end of the longest of them. */
function choose() {
  const turn = shown === clock.length - 1 ? Infinity : clock[shown];
  panels.forEach((panel, index) => (panel.element.hidden = !choices[index].checked));
  clock = clockFor(Math.max(0, ...chosen().map((panel) => panel.search.expanded)));
  shown = clock.filter((seen) => seen <= turn).length - 1;
  scrub.max = String(clock.length - 1);
  pause();
  arrange();
}

function pause() {
  if (playing !== undefined) cancelAnimationFrame(playing);
  playing = undefined;
  play.textContent = "Play";
}

function toggle() {
  if (playing !== undefined) return pause();
  const last = clock.length - 1;
  const frameMs = Math.min(PLAY_MS / last, SLOWEST_FRAME_MS);
  let [frame, then] = [shown === last ? 0 : shown, performance.now()];
  const advance = () => {
    const now = performance.now();
    [frame, then] = [frame + ((now - then) * Number(speed.value)) / frameMs, now];
    show(Math.floor(frame));
    if (shown === last) pause();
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

/** @type {Record<string, (() => unknown) | undefined>} */
const buttons = {
  play: toggle,
  back: () => seek(shown - 1),
  step: () => seek(shown + 1),
  full: toggleFullScreen,
};

/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
  " ": toggle,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.step,
  Home: () => seek(0),
  End: () => seek(Infinity),
};

section.addEventListener("click", ({ target, detail }) => {
  if (target instanceof HTMLButtonElement) buttons[target.id]?.();
  // A control that the mouse has pressed gives up the focus, so that Space does not press it again.
  if (detail > 0 && target instanceof Element && target.matches("button, input")) stage.focus({ preventScroll: true });
});
// Elsewhere on the page the keys keep their usual work.
section.addEventListener("keydown", (event) => {
  const action = keys[event.key];
  // The menu of speeds still has ↑, ↓ and Enter.
  const isTaken = event.key === " " && event.target instanceof Element && event.target.matches("button, [type=checkbox]");
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
for (const choice of choices) choice.addEventListener("change", choose);
for (const panel of panels) {
  /** @param {MouseEvent} event */
  const point = (event) => {
    const cell = event.type === "mouseleave" ? undefined : panel.cellUnder(event);
    for (const other of chosen()) other.point(cell);
  };
  for (const type of /** @type {const} */ (["mousemove", "mouseleave"])) panel.frame.addEventListener(type, point);
}
addEventListener("resize", arrange);
document.addEventListener("fullscreenchange", arrange);
find(section, "#full", HTMLElement).hidden = !document.fullscreenEnabled;

// It opens on the finished searches, which say the most to a reader who presses nothing.
choose();
section.classList.add("ready");
