// The controls for counters.

import { button, el, fill } from "./dom.js";
import { type Field, field } from "./fields.js";
import { type Fold, Folds, stateOf } from "./folds.js";
import { type Form, removedRow } from "./form.js";
import { type Value, at, entriesAt, has, setting } from "./toml.js";

const LASTS: Field["choices"] = [
  ["turn", "One turn"],
  ["game", "The whole game"],
];
const NO_NAME = "A name is small letters, digits and _, and starts with a letter.";
const NEW = { most: 3 };

export const countersOf = (file?: Value) => entriesAt(file, "counters");

/** Whether an expression in the rules has that name in it. */
function isRead(file: Value | undefined, name: string): boolean {
  const keys = ["where", "set", "score", "joker", "times", "reroll", "change", "add"];
  const entries = [at(file, "combo"), at(file, "trigger"), at(file, "reroll")].flat();
  const words = entries.flatMap((it) => keys.map((key) => at(it, key))).join(" ");
  return words.split(/\W+/).some((word) => word === name || word === `their_${name}`);
}

export class Counters {
  private readonly folds: Folds;
  private readonly removed = el("div");
  private readonly name = el("input", { type: "text", autocomplete: "off", autocapitalize: "off" });
  readonly element: HTMLElement;

  constructor(private readonly form: Form) {
    this.folds = new Folds(form);
    this.name.oninput = () => this.name.setCustomValidity("");
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.addTyped();
    };
    const label = el("label", {}, "New counter", this.name);
    const adder = el("form", { className: "toolbar adding", onsubmit }, label);
    adder.append(el("button", { ariaLabel: "Add the counter" }, "Add"));
    this.element = el("div", {}, this.folds.element, this.removed, adder);
  }

  show(): void {
    const { file, base } = this.form;
    this.folds.show(countersOf(file).map(([name, counter]) => this.fold(name, counter)));
    const gone = countersOf(base).filter(([name]) => !has(file, "counters", name));
    fill(this.removed, ...gone.map(([name, it]) => removedRow(name, () => this.add(name, it))));
  }

  private fold(name: string, counter: Value): Fold {
    const lasts = at(counter, "lasts") === "game" ? "the game" : "a turn";
    return {
      name,
      about: `A counter of 0 to ${at(counter, "most")}, which lasts ${lasts}`,
      state: stateOf(counter, at(this.form.base, "counters", name)),
      rows: () => this.rows(name, counter),
    };
  }

  private rows(name: string, counter: Value): HTMLElement[] {
    const { form } = this;
    const [path, old] = [["counters", name], at(form.base, "counters", name)];
    const keyed = (label: string, key: string, absent: Value) => ({
      label,
      of: name,
      step: 1,
      value: at(counter, key) ?? absent,
      first: old && (at(old, key) ?? absent),
      change: form.changing((json) => [setting([...path, key], json)]),
    });
    const ofSeat = (value: Value, seat: number, all: Value[]) => {
      const edits = (json: string) => {
        const starts = [at(form.file, ...path, "start") ?? 0].flat().with(seat, JSON.parse(json));
        return [setting([...path, "start"], JSON.stringify(starts))];
      };
      const label = `Starts at, in seat ${seat + 1}${seat === all.length - 1 ? " and on" : ""}`;
      const first = at(old, "start", seat);
      const change = form.changing(edits);
      return field({ ...keyed(label, "start", 0), takes: "formula", value, first, change });
    };
    const start = at(counter, "start");
    const remove = button("Remove", () => this.remove(name), { ariaLabel: `Remove ${name}` });
    return [
      field({ ...keyed("At most", "most", 0), takes: "formula" }),
      ...(Array.isArray(start)
        ? start.map(ofSeat)
        : [field({ ...keyed("Starts at", "start", 0), takes: "formula" })]),
      field({ ...keyed("Lasts", "lasts", "turn"), choices: LASTS }),
      isRead(form.file, name)
        ? el("p", { className: "note" }, "It can be removed once no rule uses it.")
        : el("p", { className: "toolbar" }, remove),
    ];
  }

  private addTyped(): void {
    const name = this.name.value.trim().toLowerCase().replace(/\s+/g, "_");
    const isTaken = ["counters", "params"].some((key) => has(this.form.file, key, name));
    const problem = isTaken ? "That name is taken." : /^[a-z]\w*$/.test(name) ? "" : NO_NAME;
    this.name.setCustomValidity(problem);
    if (!this.name.reportValidity()) return;
    this.name.value = "";
    this.add(name, NEW);
  }

  private add(name: string, counter: Value): void {
    this.form.edit([setting(["counters", name], JSON.stringify(counter))], false);
    this.folds.open(name);
  }

  private remove(name: string): void {
    const isLast = countersOf(this.form.file).length === 1;
    this.form.edit([setting(isLast ? ["counters"] : ["counters", name], "null")], false);
    this.name.focus();
  }
}
