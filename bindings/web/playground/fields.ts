// One control: a label, an input, and what its value was at first.

import { type Child, button, el, fill } from "./dom.js";
import { type Value, wholeNumber } from "./toml.js";

export interface Field {
  label: string;
  /** Smaller words beneath the label. */
  hint?: string;
  /** The values to choose from, each with its words. Without them, the value is typed. */
  choices?: [Value, string][];
  /** What may be typed, if not only a whole number. */
  takes?: "text" | "formula";
  value: Value;
  /** Absent for what was added since. */
  first?: Value;
  /** Gets the new value as JSON. */
  change(json: string, typed: boolean, row: Element): void;
}

const FORMULA = "A formula, in which a is the face and n is the number of dice.";
let count = 0;

export function field(it: Field, ...more: Child[]): HTMLElement {
  const id = `field-${count++}`;
  const isFormula = it.takes === "formula" && wholeNumber(String(it.value)) === undefined;
  const was = el("span", { className: "was" });
  const words = (value: Value) =>
    it.choices?.find(([choice]) => choice === value)?.[1] ?? String(value);
  const mark = (value: Value) => {
    const { first } = it;
    const isChanged = first === undefined || String(first) !== String(value);
    row.classList.toggle("changed", isChanged);
    if (first === undefined) return fill(was, "new");
    const reset = () => {
      show(first);
      change(JSON.stringify(first));
      input.focus();
    };
    fill(
      was,
      isChanged &&
        button(`was ${words(first)}`, reset, {
          ariaLabel: `${it.label} was ${words(first)}: put that back`,
        }),
    );
  };
  const change = (json: string, typed = false) => {
    it.change(json, typed, row);
    mark(JSON.parse(json));
  };
  const { input, show, parts } = it.choices
    ? choice(it.choices, change)
    : typed(it, isFormula, change);
  input.id = id;
  const hint = isFormula ? FORMULA : it.hint;
  const name = el(
    "div",
    {},
    el("label", { htmlFor: id }, it.label),
    " ",
    was,
    hint && el("small", {}, hint),
  );
  const row = el(
    "div",
    { className: "field" },
    name,
    el("div", { className: "input" }, ...parts, ...more),
  );
  row.classList.toggle("wide", isFormula);
  show(it.value);
  mark(it.value);
  return row;
}

type Change = (json: string, typed?: boolean) => void;

function choice(choices: [Value, string][], change: Change) {
  const options = choices.map(([value, label]) =>
    el("option", { value: JSON.stringify(value) }, label),
  );
  const input = el("select", { onchange: () => change(input.value) }, ...options);
  return {
    input,
    parts: [input],
    show: (value: Value) => void (input.value = JSON.stringify(value)),
  };
}

function typed({ label, takes, first, value }: Field, isFormula: boolean, change: Change) {
  const isNumber = takes !== "text" && !isFormula;
  const input = el("input", {
    type: "text",
    inputMode: isNumber ? "numeric" : "text",
    autocomplete: "off",
    spellcheck: false,
  });
  input.className = isNumber ? "number" : isFormula ? "formula" : "";
  let last = "";
  const show = (value: Value) => {
    input.value = last = String(value);
    input.ariaInvalid = null;
  };
  input.oninput = () => {
    const asText = takes && input.value.trim() ? JSON.stringify(input.value) : undefined;
    const json = takes === "text" ? asText : (wholeNumber(input.value) ?? asText);
    input.ariaInvalid = json ? null : "true";
    if (!json) return;
    last = input.value;
    change(json, true);
  };
  // The field must not go on showing what the rules do not have.
  input.onblur = () => show(last);
  if (!isNumber) return { input, show, parts: [input] };

  const start = Number(first ?? value);
  const size = start >= 5_000 ? 500 : (start >= 50 && start % 50 === 0) || start === 0 ? 50 : 1;
  const step = (sign: number) => {
    show(String(BigInt(wholeNumber(last) ?? 0) + BigInt(sign * size)));
    const json = wholeNumber(last);
    if (json) change(json, true);
  };
  input.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  // The arrow keys do as much, so these need not be stops of the Tab key.
  const [less, more] = [-1, 1].map((sign) =>
    button(sign < 0 ? "−" : "+", () => step(sign), {
      tabIndex: -1,
      ariaLabel: `${sign < 0 ? "Lower" : "Raise"} ${label}`,
    }),
  );
  return { input, show, parts: [less, input, more] };
}
