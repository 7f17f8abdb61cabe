// Marks the line of a mistake in the editor, and says beneath it what is wrong.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { el } from "./dom.js";
import { withCode } from "./problems.js";

export const setMistake = StateEffect.define<{ from: number; message: string } | null>();

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    // The page's alert has said it already.
    return el("div", { className: "mistake-words", ariaHidden: "true" }, ...withCode(this.text));
  }
}

export const mistakeMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((it) => it.is(setMistake));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;
    const line = newDoc.lineAt(effect.value.from);
    const widget = new Message(effect.value.message);
    return Decoration.set([
      Decoration.line({ class: "mistake" }).range(line.from),
      Decoration.widget({ widget, block: true, side: 1 }).range(line.to),
    ]);
  },
  provide: (field) => EditorView.decorations.from(field),
});
