// Says what a key means: where the pointer rests and, for a keyboard or a finger, at the caret.

import { autocompletion } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import {
  type Panel,
  type Tooltip,
  type EditorView,
  hoverTooltip,
  showPanel,
} from "@codemirror/view";

import { type Child, el, fill } from "../dom.js";
import { withCode } from "../problems.js";
import { complete } from "./completion.js";
import { schemaAt, valuesOf } from "./keys.js";
import { placeAfter } from "./place.js";

const AT_FIRST = "Put the caret on a key to see what it means. Ctrl+Space lists what may go there.";

export function schemaHelp(): Extension {
  return [
    autocompletion({
      override: [complete],
      icons: false,
      activateOnCompletion: ({ apply }) => typeof apply === "string" && apply.endsWith("= "),
    }),
    hoverTooltip(tooltip),
    showPanel.of(panel),
  ];
}

/** The words on the key at a position, or on the key whose value is there. */
function helpAt(state: EditorState, pos: number): Child[] | undefined {
  const end = pos + /^\[*[\w-]*/.exec(state.sliceDoc(pos, state.doc.lineAt(pos).to))![0].length;
  const { part, path, from } = placeAfter(state.sliceDoc(0, end));
  const word = part === "value" ? "" : state.sliceDoc(from, end);
  const keys = word ? [...path, word] : path;
  const schema = part === "comment" ? undefined : schemaAt(keys);
  if (!schema?.description) return undefined;
  const values = valuesOf(schema);
  return [
    el("b", {}, keys.join(".")),
    " ",
    ...withCode(schema.description),
    values.length > 1 && ` It is one of ${values.join(", ")}.`,
  ];
}

function tooltip({ state }: EditorView, pos: number): Tooltip | null {
  const [word, help] = [state.wordAt(pos), helpAt(state, pos)];
  if (!word || !help) return null;
  const dom = el("div", { className: "key-help" }, ...help);
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

function panel(): Panel {
  const dom = el("div", { className: "key-help" }, AT_FIRST);
  return {
    dom,
    update({ state, selectionSet, docChanged }) {
      if (selectionSet || docChanged)
        fill(dom, ...(helpAt(state, state.selection.main.head) ?? [AT_FIRST]));
    },
  };
}
