// Completes the headings, keys and values of a rule file, and the names in its expressions.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { type Schema, keysOf, ofItems, schemaAt, valuesOf } from "./keys.js";
import { type Place, placeAfter } from "./place.js";

/** The keys whose strings are expressions. */
const EXPRESSIONS = ["score", "where", "set", "joker", "times", "most", "start", "bank_if"];

const isSection = (it: Schema) => ofItems(it).type === "object";

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const place = placeAfter(state.sliceDoc(0, pos));
  const line = state.doc.lineAt(pos);
  const [before, after] = [state.sliceDoc(line.from, pos), state.sliceDoc(pos, line.to)];
  const typed = state.sliceDoc(place.from, pos);
  if (place.part === "heading") {
    const from = line.from + before.indexOf("[");
    return before.includes("]") || place.path.length > 0 ? null : headings(from, pos, after);
  }
  if (place.part === "key")
    return typed || explicit ? { from: place.from, options: keys(place, after) } : null;
  if (place.part !== "value") return null;

  if (/^"[^"]*$/.test(typed) && EXPRESSIONS.includes(place.path.at(-1) ?? "")) {
    const word = /[a-z_]\w*$/i.exec(typed)?.[0] ?? "";
    const options = ownNames(state.doc.toString()).filter((it) => it.label !== word);
    return word || explicit ? { from: pos - word.length, options } : null;
  }
  const values = valuesOf(schemaAt(place.path));
  // Once a value is whole, Enter must start a new line.
  if (values.includes(typed) || (!typed && !/[=[,]\s*$/.test(before))) return null;
  const to = pos + (typed.startsWith('"') ? (/^[\w-]*"/.exec(after)?.[0].length ?? 0) : 0);
  const fitting = values.filter((it) => [it, it.slice(1)].some((it) => it.startsWith(typed)));
  return { from: place.from, to, filter: false, options: fitting.map((label) => ({ label })) };
}

function headings(from: number, pos: number, after: string): CompletionResult {
  const option = ([key, it]: [string, Schema], place: number): Completion => ({
    label: it.items ? `[[${key}]]` : `[${key}]`,
    info: it.description,
    boost: -place,
    apply(view, { label }) {
      const changes = { from, to: pos + /^[\w-]*\]*/.exec(after)![0].length, insert: label };
      view.dispatch({ changes, selection: { anchor: from + label.length } });
    },
  });
  const sections = keysOf(schemaAt([])).filter(([, it]) => isSection(it));
  return { from, options: sections.map(option) };
}

function keys({ path, earlier, isInline }: Place, after: string): Completion[] {
  const parent = schemaAt(path);
  const hasItsValue = /^[\w-]*\s*=/.test(after);
  // At the top, a section is written as a heading.
  const fits = ([key, it]: [string, Schema]) =>
    !earlier.includes(key) && (path.length > 0 || isInline || !isSection(it));
  return keysOf(parent)
    .filter(fits)
    .map(([label, it]) => ({
      label,
      apply: hasItsValue ? label : `${label} = `,
      info: it.description,
      boost: Number(ofItems(parent ?? {}).required?.includes(label) ?? false),
    }));
}

/** The params and the counters. The text is scanned, as it is no TOML while a string is open. */
function ownNames(text: string): Completion[] {
  const sections = text.matchAll(/^\s*\[(param|counter)s\].*((?:\n(?!\s*\[).*)*)/gm);
  return [...sections].flatMap(([, detail, body]) =>
    [...body.matchAll(/^\s*(\w+)\s*=/gm)].map(([, label]) => ({ label, detail })),
  );
}
