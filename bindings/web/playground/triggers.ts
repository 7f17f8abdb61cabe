// The controls for triggers.

import { put_back_entry, remove_entry } from "../generated/hotdice_web.js";
import { nameOf } from "./combos.js";
import { button, el, fill, select } from "./dom.js";
import { type Field, NO_OR_YES, field, inWords } from "./fields.js";
import { type Fold, Folds, stateOf } from "./folds.js";
import { type Form, removedRow } from "./form.js";
import { type Edit, type Value, at, has, listAt, setting, wholeNumber } from "./toml.js";
import { USUAL_TRIGGERS, adding } from "./usual-triggers.js";

const MOMENTS: Field["choices"] = [
  ["throw", "After a throw"],
  ["bust", "After a bust"],
  ["keep", "After a keep"],
  ["bank", "At a bank"],
  ["end", "At the turn's end"],
];
/** The values of `do`, and then the keys that stand in its place. */
const ACTIONS: Field["choices"] = [
  ["", "Nothing more"],
  ["throw", "Throw again"],
  ["bank", "Bank"],
  ["bust", "Bust"],
  ["win", "Win"],
  ["reroll", "Re-roll some dice"],
  ["change", "Turn a die"],
  ["add", "Add dice"],
  ["release", "Take a die back"],
];
/** What the value of each such key says. */
const AMOUNTS: Record<string, string> = {
  reroll: "Most dice to re-roll",
  change: "To the face",
  add: "Dice to add",
  release: "Of the face",
};

export const triggersOf = (file?: Value) => listAt(file, "trigger");
export const findTrigger = (file: Value | undefined, name: string) =>
  triggersOf(file).find((it) => nameOf(it) === name);

const amountKey = (trigger?: Value) => Object.keys(AMOUNTS).find((key) => has(trigger, key));
const actionOf = (trigger?: Value) => amountKey(trigger) ?? at(trigger, "do") ?? "";
/** A list is shown on one line. No pattern or expression has a semicolon. */
const inALine = (value: Value = "") => [value].flat().join("; ");

function fromALine(json: string): string {
  const items = String(JSON.parse(json)).split(";");
  const filled = items.map((it) => it.trim()).filter(Boolean);
  return JSON.stringify(filled.length > 1 ? filled : (filled[0] ?? null));
}

function describe(trigger: Value): string {
  const [dice, where, set] = ["dice", "where", "set"].map((key) => inALine(at(trigger, key)));
  const when = [
    inWords(at(trigger, "on") ?? "", MOMENTS),
    dice && `with ${dice}`,
    where && `if ${where}`,
    at(trigger, "optional") === true && "by choice",
  ];
  const action = actionOf(trigger) && inWords(actionOf(trigger), ACTIONS).toLowerCase();
  return `${when.filter(Boolean).join(", ")}: ${[set, action].filter(Boolean).join("; ")}`;
}

export class Triggers {
  private readonly folds: Folds;
  private readonly removed = el("div");
  private readonly usual = select(USUAL_TRIGGERS.map((it) => [it.name, `${it.name}: ${it.about}`]));
  readonly element: HTMLElement;

  constructor(private readonly form: Form) {
    this.folds = new Folds(form);
    const add = button("Add", () => this.add(), { ariaLabel: "Add the trigger" });
    const label = el("label", {}, "New trigger", this.usual);
    const adder = el("div", { className: "toolbar adding" }, label, add);
    this.element = el("div", {}, this.folds.element, this.removed, adder);
  }

  show(): void {
    const { file, base } = this.form;
    this.folds.show(triggersOf(file).map((trigger, place) => this.fold(trigger, place)));
    const gone = triggersOf(base).filter((it) => !findTrigger(file, nameOf(it)));
    fill(this.removed, ...gone.map((it) => removedRow(nameOf(it), () => this.putBack(it))));
    const options = [...this.usual.options];
    USUAL_TRIGGERS.forEach(({ needsATurn = false }, place) => {
      options[place].disabled = needsATurn && !has(file, "turn");
    });
    if (options[this.usual.selectedIndex].disabled)
      this.usual.selectedIndex = options.findIndex((it) => !it.disabled);
  }

  private fold(trigger: Value, place: number): Fold {
    const name = nameOf(trigger);
    const old = findTrigger(this.form.base, name);
    const rows = () => this.rows(trigger, old, place);
    return { name, about: describe(trigger), state: stateOf(trigger, old), rows };
  }

  private rows(trigger: Value, old: Value | undefined, place: number): HTMLElement[] {
    const put = (key: string, json: string) => setting(["trigger", place, key], json);
    const control = (
      label: string,
      read: (it: Value) => Value,
      edits: (json: string) => Edit[],
    ) => ({
      label,
      of: nameOf(trigger),
      step: 1,
      value: read(trigger),
      first: old && read(old),
      change: this.form.changing(edits),
    });
    const keyed = (label: string, key: string, absent: Value) =>
      control(
        label,
        (it) => at(it, key) ?? absent,
        (json) => [put(key, json === JSON.stringify(absent) ? "null" : json)],
      );
    const line = (label: string, key: string, hint: string) => {
      const read = (it: Value) => inALine(at(it, key));
      const edits = (json: string) => [put(key, fromALine(json))];
      return field({ ...control(label, read, edits), takes: "code", hint });
    };
    const acting = (json: string) => {
      const action: string = JSON.parse(json);
      const cleared = ["do", ...Object.keys(AMOUNTS)].map((key) => put(key, "null"));
      if (!(action in AMOUNTS)) return [...cleared, put("do", action ? json : "null")];
      const face = ["change", "release"].includes(action) && at(this.form.file, "faces", 0);
      const amount = at(old, action) ?? (face === false ? 1 : (face ?? 1));
      return [...cleared, put(action, JSON.stringify(amount))];
    };
    const key = amountKey(trigger) ?? "";
    const amount = field({
      ...control(
        AMOUNTS[key] ?? "",
        (it) => at(it, key) ?? "",
        (json) => [put(key, wholeNumber(String(JSON.parse(json))) ?? fromALine(json))],
      ),
      takes: ["change", "release"].includes(key) ? "code" : "formula",
    });
    const ariaLabel = `Remove ${nameOf(trigger)}`;
    const remove = button("Remove", () => this.remove(place), { ariaLabel });
    return [
      field({ ...keyed("When", "on", ""), choices: MOMENTS }),
      line("With the dice", "dice", "A pattern such as a a a, or empty for any"),
      line("Only if", "where", "Such as total > 500, or empty for always"),
      field({ ...keyed("The player may decline", "optional", false), choices: NO_OR_YES }),
      line("It sets", "set", "Such as total = total + 50. Part several with ;"),
      field({ ...control("And then", actionOf, acting), choices: ACTIONS }),
      // The rows stay as many as they were, so that the one in use is not replaced.
      key ? amount : el("div", { hidden: true }),
      field({ ...keyed("Times in a row", "times", 1), takes: "formula" }),
      el("p", { className: "toolbar" }, remove),
    ];
  }

  private add(): void {
    const [name, edits] = adding(this.form.file, USUAL_TRIGGERS[this.usual.selectedIndex]);
    this.form.edit(edits, false);
    this.folds.open(name);
  }

  private remove(place: number): void {
    this.form.edit([(text) => remove_entry(text, "trigger", place)], false);
    this.usual.focus();
  }

  private putBack(trigger: Value): void {
    const { file, baseText } = this.form;
    const atTheEnd = setting(["trigger", triggersOf(file).length], JSON.stringify(trigger));
    const edit: Edit = (text) =>
      put_back_entry(text, "trigger", baseText, nameOf(trigger)) ?? atTheEnd(text);
    this.form.edit([edit], false);
    this.folds.open(nameOf(trigger));
  }
}
