// The combinations of a rule file: their words, and the edits that add and remove them.

import { put_back_entry, remove_entry } from "../generated/hotdice_web.js";
import {
  type Edit,
  type Path,
  type Value,
  at,
  entriesAt,
  listAt,
  readToml,
  setting,
} from "./toml.js";

const EFFECTS: Record<string, string> = {
  bust: "Makes the throw a bust",
  wipe: "Wipes out the player's score",
  win: "Wins the game at once",
  throw: "The player must throw again",
};

const WORDS: [RegExp, string][] = [
  [/\ba\b/, "a is the face"],
  [/\bn\b/, "n is the number of dice"],
  [/\bsum\b/, "sum is the total of the dice"],
];

const TRIPLE = "if(a == 1, 1000, 100 * a)";
const OF_THREE: [string, string][] = [
  [TRIPLE, "100 × the face; three ones 1000"],
  ["if(a == 1, 300, 100 * a)", "100 × the face; three ones 300"],
];
const OF_MORE: [string, string][] = [
  [`${TRIPLE} * 2 ^ (n - 3)`, "Each die past three doubles the triple"],
  [`${TRIPLE} * (n - 2)`, "Each die past three adds the triple"],
];
/** The usual ways to price a set, by its pattern. */
const FORMULAS: Record<string, [formula: string, words: string][]> = {
  "a{3}": OF_THREE,
  "a{3,}": OF_MORE,
  "a{4,}": [...OF_MORE, ["1000 * (n - 3)", "1000, 2000, 3000 for four, five, six"]],
};

const BONUS_BOXES: Path = ["card", "bonus", "boxes"];
const REPEAT: Path = ["card", "repeat"];

export const combosOf = (file: Value | undefined) => listAt(file, "combo");
export const nameOf = (combo: Value) => String(at(combo, "name"));
export const findCombo = (file: Value | undefined, name: string) =>
  combosOf(file).find((it) => nameOf(it) === name);

export function paramsOf(file: Value | undefined): string[] {
  return entriesAt(file, "params").map(([name]) => name);
}

/** The params that are badges or that a counter reads, which are not points. */
export function countingParams(file: Value | undefined): string[] {
  const words = JSON.stringify([at(file, "game", "badges"), formulasOfCounters(file)]).split(/\W+/);
  return paramsOf(file).filter((name) => words.includes(name));
}

function formulasOfCounters(file: Value | undefined): (Value | undefined)[] {
  const counters = Object.values(at(file, "counters") ?? {});
  return counters.flatMap((counter) => [at(counter, "most"), at(counter, "start")]);
}

/** With more rows than this, drawing the controls would freeze the page. */
export function hasTooManyRows(file: Value | undefined): boolean {
  const keys = ["combo", "params", "die", "counters", "trigger"];
  return keys.reduce((rows, key) => rows + entriesAt(file, key).length, 0) > 200;
}

/** 50 or 5 if all plain scores are multiples of that, and else 1. */
export function stepOfScores(file: Value | undefined): number {
  const scores = combosOf(file).map((it) => at(it, "score"));
  const counting = countingParams(file);
  const prices = paramsOf(file).filter((name) => !counting.includes(name));
  const numbers = [...scores, ...prices.map((name) => at(file, "params", name))]
    .filter((score) => typeof score === "number")
    .filter((score) => score !== 0);
  return [50, 5].find((step) => numbers.length > 0 && numbers.every((it) => it % step === 0)) ?? 1;
}

/** What a name alone may not say: the size of a set, an effect, and the words of a formula. */
export function describe(combo: Value): string {
  const [, size, orMore] = /^a\{(\d+)(,?)\}$/.exec(String(at(combo, "dice"))) ?? [];
  const score = at(combo, "score");
  const words = WORDS.filter(([word]) => typeof score === "string" && word.test(score)).map(
    ([, it]) => it,
  );
  const sentences = [
    orMore && `${size} or more of a kind`,
    EFFECTS[String(at(combo, "effect"))],
    words.length > 0 && `In the formula, ${words.join(" and ")}`,
  ];
  return sentences.filter(Boolean).join(". ");
}

/** Only for games whose scores are of the size of Farkle's. */
export function usualFormulas(combo: Value, step: number): [string, string][] | undefined {
  const dice = String(at(combo, "dice"));
  return step === 50 && Object.hasOwn(FORMULAS, dice) ? FORMULAS[dice] : undefined;
}

/** A box also leaves any bonus or repeat that names it. */
export function removing(file: Value | undefined, place: number): Edit[] {
  const name = nameOf(combosOf(file)[place]);
  const boxes = listAt(file, ...BONUS_BOXES);
  const edits: Edit[] = [(text) => remove_entry(text, "combo", place)];
  if (boxes.includes(name))
    edits.push(setting(BONUS_BOXES, JSON.stringify(boxes.filter((it) => it !== name))));
  if (at(file, ...REPEAT, "box") === name) edits.push(setting(REPEAT, "null"));
  return edits;
}

export function adding(file: Value | undefined, combo: Value): Edit {
  return setting(["combo", combosOf(file).length], JSON.stringify(combo));
}

/** A combination of `baseText` comes back where it stood, with its place in any bonus and repeat. */
export function puttingBack(file: Value | undefined, combo: Value, baseText: string): Edit[] {
  const [name, base] = [nameOf(combo), readToml(baseText)];
  const [boxes, first] = [listAt(file, ...BONUS_BOXES), listAt(base, ...BONUS_BOXES)];
  const edits: Edit[] = [
    (text) => put_back_entry(text, "combo", baseText, name) ?? adding(file, combo)(text),
  ];
  if (boxes.length > 0 && first.includes(name)) {
    const inOrder = [...boxes, name].sort((a, b) => first.indexOf(a) - first.indexOf(b));
    edits.push(setting(BONUS_BOXES, JSON.stringify(inOrder)));
  }
  if (at(base, ...REPEAT, "box") === name)
    edits.push(setting(REPEAT, JSON.stringify(at(base, ...REPEAT))));
  return edits;
}
