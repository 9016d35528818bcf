// The config's text. Its history is the page's, since every edit of the board is one of the text.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { byId, make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Fault } from "./protocol.ts";
import type { Change, Store } from "./work.ts";

/** Marks a change that comes from the board, and says whether it goes on from the one before. */
const goesOn = Annotation.define<boolean>();

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, color: "var(--text)" },
  { tag: [tags.number, tags.atom], color: "var(--number)" },
  { tag: tags.propertyName, color: "var(--accent)" },
]);

/** The one change that makes `after` of `before`. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

function diagnostic(text: Text, { place, message, isWarning }: Fault): Diagnostic[] {
  if (!place || place.line > text.lines) return [];
  const line = text.line(place.line);
  const at = (column: number): number => line.from + [...line.text].slice(0, column - 1).join("").length;
  return [{ from: at(place.column), to: at(place.endColumn), message, severity: isWarning ? "warning" : "error" }];
}

export class Editor {
  private view: EditorView;
  private buttons = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)] as const;
  private lastGesture?: number;
  /** Whether the last change came from the board, so that typing does not join it. */
  private wasOfBoard = false;
  private faults = "[]";

  constructor(
    private store: Store,
    private helper: Engine,
    private pieces: () => string[],
  ) {
    this.view = new EditorView({ parent: byId("editor"), state: this.stateOf("") });
    store.follow(["config"], (work, change) => this.show(work.config, change));
    this.buttons[0].onclick = () => undo(this.view);
    this.buttons[1].onclick = () => redo(this.view);
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const hasOwnUndo = event.target instanceof Element && event.target.matches("textarea, [type=text], dialog *");
      if (event.defaultPrevented || hasOwnUndo || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)(this.view);
    });
  }

  /** Underlines each fault, and prints it below the text. */
  showFaults(faults: Fault[]): void {
    if (faults.length === 0 && this.faults === "[]") return;
    const { state } = this.view;
    this.view.dispatch(setDiagnostics(state, faults.flatMap((fault) => diagnostic(state.doc, fault))));
    // A screen reader would read the same faults out again.
    if (this.faults === JSON.stringify(faults)) return;
    this.faults = JSON.stringify(faults);
    byId("faults").replaceChildren(...faults.map((fault) => make("pre", { className: fault.isWarning ? "warning" : "error" }, fault.text)));
    // They may have taken the place of the line that is being typed.
    if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
  }

  private show(config: string, { isReplaced, gesture }: Change): void {
    if (isReplaced) {
      this.view.setState(this.stateOf(config));
      return this.enableButtons();
    }
    const shown = this.view.state.doc.toString();
    if (shown === config) return;
    const annotations = [goesOn.of(gesture !== undefined && gesture === this.lastGesture), Transaction.time.of(gesture ?? Date.now())];
    this.lastGesture = gesture;
    this.view.dispatch({ changes: difference(shown, config), annotations });
  }

  private enableButtons(): void {
    this.buttons[0].disabled = undoDepth(this.view.state) === 0;
    this.buttons[1].disabled = redoDepth(this.view.state) === 0;
  }

  private stateOf(doc: string): EditorState {
    const follow = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged) return;
      this.wasOfBoard = transactions.some((each) => each.annotation(goesOn) !== undefined);
      if (!this.wasOfBoard) this.store.change({ config: state.doc.toString() });
      this.enableButtons();
    });
    const extensions = [
      lineNumbers(),
      history({ joinToEvent: (change, isAdjacent) => change.annotation(goesOn) ?? (isAdjacent && !this.wasOfBoard) }),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      autocompletion({ override: [(context) => this.complete(context)], icons: false }),
      EditorView.contentAttributes.of({ "aria-label": "The config, in TOML" }),
      follow,
    ];
    return EditorState.create({ doc, extensions });
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    const from = context.matchBefore(/[\w-]*/)?.from ?? pos;
    const [before, after] = [state.sliceDoc(0, from), state.sliceDoc(pos).replace(/^[\w-]*/, "")];
    if (from === pos && !explicit && !/= *"$/.test(before)) return null;
    const { value: words = [] } = await this.helper.call("complete", { before, after });
    // A key on a line of its own, or in braces, still needs its sign.
    const sign = /^ *[=\].]/.test(after) || /^\[[\w.[]*$/.test(before.slice(state.doc.lineAt(pos).from)) ? "" : " = ";
    const options = words.map(({ word, about, isKey }) => ({ label: word, detail: about, apply: isKey ? word + sign : word }));
    const pieces = /\bpiece *= *"$/.test(before) ? this.pieces().map((label) => ({ label })) : [];
    return { from, options: [...options, ...pieces], validFor: /^[\w-]*$/ };
  }
}
