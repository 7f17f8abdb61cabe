// The controls for the number of dice. `dice` counts those of `[[die]]` too, so each moves it.

import { el } from "./dom.js";
import { field } from "./fields.js";
import type { Form } from "./form.js";
import { type Edit, type Value, at, has, listAt, setting } from "./toml.js";

export const sizeOf = (file?: Value) => Number(at(file, "dice") ?? 0);

export function kindsOf(file?: Value): { name: string; count: number }[] {
  return listAt(file, "die").map((die, place) => ({
    name: String(at(die, "name") ?? `die ${place + 1}`),
    count: Number(at(die, "count") ?? 1),
  }));
}

const fairOf = (file?: Value) => kindsOf(file).reduce((left, it) => left - it.count, sizeOf(file));

export function handRows(form: Form): HTMLElement[] {
  const { file, base } = form;
  const kinds = kindsOf(file);
  const where = has(file, "turn", "draw") ? "in the bag" : "in hand";
  const count = (label: string, read: (file?: Value) => number | undefined, place?: number) => {
    const edits = (json: string): Edit[] => {
      const size = sizeOf(form.file) + Number(json) - (read(form.file) ?? 0);
      const ofKind = place === undefined ? [] : [setting(["die", place, "count"], json)];
      return [...ofKind, setting(["dice"], Number.isSafeInteger(size) ? String(size) : json)];
    };
    const [value, first] = [read(file) ?? 0, read(base)];
    return { label, value, first, step: 1, change: form.changing(edits) };
  };
  if (kinds.length === 0) return [field(count(`Dice ${where}`, sizeOf))];
  // Judged by the base too, so that the controls do not change while one is in use.
  if ([file, base].every((it) => kindsOf(it).length === 1 && fairOf(it) === 0))
    return [field({ ...count(`Dice ${where}`, sizeOf, 0), hint: `Each is a “${kinds[0].name}”` })];
  return [
    ...kinds.map(({ name }, place) =>
      field(count(`Dice: ${name}`, (it) => kindsOf(it)[place]?.count, place)),
    ),
    field({ ...count("Fair dice", fairOf), hint: "With each face once" }),
    el("p", { className: "note" }, `That makes ${sizeOf(file)} ${where}.`),
  ];
}
