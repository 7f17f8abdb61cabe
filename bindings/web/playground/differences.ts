// How one rule file differs from another, in the words of the controls.

import { combosOf, findCombo, hasTooManyRows, nameOf, paramsOf } from "./combos.js";
import { countersOf } from "./counters.js";
import { inWords } from "./fields.js";
import { stateOf } from "./folds.js";
import { kindsOf, sizeOf } from "./hand.js";
import { SETTINGS } from "./settings.js";
import { type Value, at, readToml } from "./toml.js";
import { triggersOf } from "./triggers.js";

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
    ...change("Dice in all", sizeOf(before), sizeOf(now)),
    ...kindsOf(now).flatMap(({ name, count }, place) =>
      change(`Dice: ${name}`, kindsOf(before)[place]?.count, count),
    ),
    ...amongNamed("counter", countersOf(now), countersOf(before)),
    ...amongNamed("trigger", named(triggersOf(now)), named(triggersOf(before))),
    ...SETTINGS.flatMap(({ label, path, absent, choices }) =>
      change(
        label,
        inWords(at(before, ...path) ?? absent, choices),
        inWords(at(now, ...path) ?? absent, choices),
      ),
    ),
  ];
}

type Named = [name: string, Value][];

const named = (entries: Value[]): Named => entries.map((it) => [nameOf(it), it]);

function amongNamed(kind: string, now: Named, before: Named): string[] {
  const [present, first] = [new Map(now), new Map(before)];
  const words = { new: "added", changed: "changed", same: undefined };
  return [...new Set([...present.keys(), ...first.keys()])].flatMap((name) => {
    const what = present.has(name) ? words[stateOf(present.get(name), first.get(name))] : "removed";
    return what ? [`${kind} ${name}: ${what}`] : [];
  });
}
