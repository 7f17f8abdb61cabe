// How one rule file differs from another, in the words of the controls.

import { combosOf, findCombo, hasTooManyRows, nameOf, paramsOf } from "./combos.js";
import { inWords } from "./fields.js";
import { SETTINGS } from "./settings.js";
import { type Value, at, readToml } from "./toml.js";

/** A phrase for each difference that a control shows. */
export function differences(text: string, base: string): string[] {
  const [now, before] = [readToml(text), readToml(base)];
  if (!now || !before || [now, before].some(hasTooManyRows)) return [];
  const change = (label: string, old?: Value, value?: Value) =>
    old === undefined || value === undefined || String(old) === String(value)
      ? []
      : [`${label}: ${value}, was ${old}`];
  const ofCombos = combosOf(now).flatMap((combo) => {
    const old = findCombo(before, nameOf(combo));
    return old
      ? change(nameOf(combo), at(old, "score"), at(combo, "score"))
      : [`${nameOf(combo)}: added`];
  });
  const removed = combosOf(before)
    .map(nameOf)
    .filter((name) => !findCombo(now, name));
  return [
    ...paramsOf(now).flatMap((it) =>
      change(it.replaceAll("_", " "), at(before, "params", it), at(now, "params", it)),
    ),
    ...ofCombos,
    ...removed.map((name) => `${name}: removed`),
    ...SETTINGS.flatMap(({ label, path, absent, choices }) =>
      change(
        label,
        inWords(at(before, ...path) ?? absent, choices),
        inWords(at(now, ...path) ?? absent, choices),
      ),
    ),
  ];
}
