// Marks the line of a mistake in the editor, and says beneath it what is wrong.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const setMistake = StateEffect.define<{ from: number; message: string } | null>();

export const mistakeMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((it) => it.is(setMistake));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;
    // The style sheet draws the words. As a widget, they made Firefox swallow the line's end.
    const attributes = { "data-words": effect.value.message.replaceAll("`", "") };
    const mark = Decoration.line({ class: "mistake", attributes });
    return Decoration.set(mark.range(newDoc.lineAt(effect.value.from).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});
