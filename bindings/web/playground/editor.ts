// The rule file as text. It is the one copy of the rules: the controls edit it too.

import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { presentableDiff } from "@codemirror/merge";
import { type Annotation, EditorState, Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import type { Failure } from "../js/errors.js";
import { mistakeMarks, setMistake } from "./mistake.js";
import { sentences } from "./problems.js";
import { schemaHelp } from "./schema/help.js";

const changesBetween = (a: string, b: string) =>
  presentableDiff(a, b, { scanLimit: 2_000, timeout: 20 });

export class Editor {
  private readonly view: EditorView;
  /** Whether the last change was typed into the control that has the focus. */
  private isTyping = false;

  constructor(
    parent: Element,
    private readonly onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
    addEventListener("focusout", () => (this.isTyping = false));
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get canUndo(): boolean {
    return undoDepth(this.view.state) > 0;
  }

  /** Starts afresh, with nothing to undo. Lines that differ from `base` are marked. */
  open(doc: string, base: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      mistakeMarks,
      schemaHelp(),
      history(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The rule file" }),
      EditorView.decorations.compute(["doc"], (state) => changedLines(state, base)),
      EditorView.updateListener.of((update) => update.docChanged && this.onChange(this.text)),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** All that is `typed` into one control is one step, so that Undo takes back a whole number. */
  replace(text: string, typed = false): void {
    // The history joins a step of this kind to the one before it, however long ago that was.
    const joined = Transaction.userEvent.of("input.type.compose");
    const joins = typed && this.isTyping;
    this.isTyping = joins || (typed && text !== this.text);
    this.change(text, joins ? joined : isolateHistory.of(typed ? "before" : "full"));
  }

  /** Shows a change that was made elsewhere, which is not this page's to undo. */
  follow(text: string): void {
    this.change(text, Transaction.addToHistory.of(false));
  }

  private change(text: string, annotations: Annotation<unknown>): void {
    const changes = changesBetween(this.text, text).map((it) => ({
      from: it.fromA,
      to: it.toA,
      insert: text.slice(it.fromB, it.toB),
    }));
    this.view.dispatch({ changes, annotations });
  }

  undo(): void {
    this.isTyping = false;
    undo(this.view);
  }

  /** Marks the place of a failure, or else nothing. */
  underline(failure?: Failure): void {
    const range = this.rangeOf(failure);
    const marks =
      failure && range
        ? [{ ...range, severity: "error" as const, message: sentences(failure.message) }]
        : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks), {
      effects: setMistake.of(marks.at(0) ?? null),
    });
  }

  goTo(failure: Failure): void {
    const range = this.rangeOf(failure);
    if (range)
      this.view.dispatch({
        selection: { anchor: range.from, head: range.to },
        // At an edge, the line could lie under the figures or the help.
        effects: EditorView.scrollIntoView(range.from, { y: "center" }),
      });
    this.view.focus();
  }

  private rangeOf(failure?: Failure): { from: number; to: number } | undefined {
    const { doc } = this.view.state;
    if (!failure?.span || failure.span.line > doc.lines) return undefined;
    const { line, column, length } = failure.span;
    const { from, text } = doc.line(line);
    // A span counts code points, and the editor counts units of UTF-16.
    const offset = (points: number) => from + [...text].slice(0, points).join("").length;
    return { from: offset(column - 1), to: offset(column - 1 + length) };
  }
}

function changedLines({ doc }: EditorState, base: string) {
  const lines = new Set<number>();
  for (const { fromB, toB } of changesBetween(base, doc.toString())) {
    const last = doc.lineAt(Math.max(fromB, toB - 1)).number;
    for (let line = doc.lineAt(fromB).number; line <= last; line++) lines.add(line);
  }
  const mark = Decoration.line({ class: "changed" });
  return Decoration.set(
    [...lines].map((line) => mark.range(doc.line(line).from)),
    true,
  );
}
