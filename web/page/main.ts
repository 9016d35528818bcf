// Puts the parts of the page together, and opens the first work.
import { Answers } from "./answers.ts";
import { Board } from "./board.ts";
import { Brushes } from "./brushes.ts";
import { Controls } from "./controls.ts";
import { byId, debounced } from "./dom.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { Drawing } from "./drawing.ts";
import { Editor } from "./editor.ts";
import { Edits } from "./edits.ts";
import { Engine } from "./engine.ts";
import { Gallery } from "./gallery.ts";
import { fromHash } from "./link.ts";
import { notify } from "./notice.ts";
import { offerOpening } from "./opening.ts";
import { PiecePicker } from "./piece.ts";
import { Race } from "./race.ts";
import { offerSaving } from "./saving.ts";
import { tabs } from "./tabs.ts";
import welcome from "./welcome.toml";
import { BLANK, Store } from "./work.ts";

/** The controls wait for a pause, so that they do not hold a drag up. */
const CONTROLS_AFTER_MS = 80;

const store = new Store();
/** It does the quick jobs, so that none of them waits for a search. */
const helper = new Engine();
const board = new Board();
// The answers follow the work first, so that a search runs while the rest of the page catches up.
const answers = new Answers(store, helper, board);
const edits = new Edits(store, helper, () => answers.query());
const brushes = new Brushes(store);
const drawing = new Drawing(board, brushes, edits);
const controls = new Controls(edits);
const picker = new PiecePicker(store, helper, edits);
const editor = new Editor(store, helper, () => picker.names());
const race = new Race(store, edits);
const drafts = new Drafts(store);
new Gallery(drafts, welcome);
offerOpening(store, drafts, edits);
offerSaving(store, answers, race);
answers.onFaults = (faults) => editor.showFaults(faults);

const input = byId("input", HTMLTextAreaElement);
input.oninput = () => store.change({ input: input.value });
store.follow(["input"], (work) => input.value === work.input || (input.value = work.input));

const selectView = tabs("views", (view) => store.change({ view: view === "race" ? "race" : "board" }));
store.follow(["view"], ({ view }) => selectView((document.body.dataset["view"] = view)));
tabs("details");
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => target instanceof Element && target.matches("dialog, .close") && dialog.close());
}

async function showOutline(): Promise<void> {
  const { config, files } = store.work;
  const { value: outline } = await helper.call("outline", { config, query: answers.query() }, files);
  if (!outline || config !== store.work.config) return;
  byId("title").textContent = outline.title;
  document.title = outline.title ? `${outline.title} · wazir` : "wazir";
  document.body.classList.toggle("problem", outline.isProblem);
  drawing.isEnabled = !outline.isProblem;
  for (const part of [controls, picker, race]) part.show(outline);
}

async function showTools(): Promise<void> {
  const { value: tools } = await helper.call("tools", { config: store.work.config }, store.work.files);
  if (tools) brushes.show(tools);
  controls.size = tools?.size ?? controls.size;
}

const showOutlineSoon = debounced(CONTROLS_AFTER_MS, showOutline);
store.follow(["config", "files", "shown"], (_, { isReplaced }) => (isReplaced ? showOutline() : showOutlineSoon()));
answers.onSettled = debounced(CONTROLS_AFTER_MS, showTools);

/** Opens the work in the address, and says whether there was any. `before` is what it would replace. */
async function openLink(before?: Draft): Promise<boolean> {
  const { hash } = location;
  if (hash.length <= 1) return false;
  // Otherwise a reload would open the link again, over whatever has been made of it since.
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  const work = await fromHash(hash).catch(() => notify("This link is damaged, or was cut short. Ask for it again."));
  if (work) drafts.replace(work, before);
  return work !== undefined;
}

async function start(): Promise<void> {
  const last = drafts.last();
  if (await openLink(last)) return;
  if (last) drafts.resume(last);
  else drafts.replace({ ...BLANK, config: welcome });
}

addEventListener("hashchange", () => void openLink());
void start();
