// One control: a label, an input, and what its value was at first.

import { type Child, button, el, fill, select } from "./dom.js";
import { type Value, wholeNumber } from "./toml.js";

export interface Field {
  label: string;
  /** What it is a part of, where others have the same label. */
  of?: string;
  /** Smaller words beneath the label. */
  hint?: string;
  /** The values to choose from, each with its words. Without them, the value is typed. */
  choices?: [Value, string][];
  /** The faces to tick, if the value is a list of them. */
  faces?: Value[];
  /** What may be typed, if not only a whole number. Code may be left empty. */
  takes?: "text" | "formula" | "code";
  /** Formulas that can be picked in place of typing one, each with its words. */
  formulas?: [string, string][];
  /** What the buttons of a number add. */
  step: number;
  value: Value;
  /** Absent for what was added since. */
  first?: Value;
  /** Gets the new value as JSON. */
  change(json: string, typed: boolean, row: Element): void;
}

type Change = (json: string, typed?: boolean) => void;

interface Input {
  /** The part that the label is for. */
  input: HTMLElement;
  /** What stands beside the label, and what stands beneath. */
  beside: HTMLElement[];
  beneath: Child[];
  show(value: Value): void;
}

export const NO_OR_YES: Field["choices"] = [
  [false, "No"],
  [true, "Yes"],
];

let count = 0;

export function inWords(value: Value, choices: Field["choices"]): string {
  const chosen = choices?.find(([choice]) => choice === value)?.[1];
  return chosen ?? ([value].flat().join(" ") || "none");
}

/** A plain number keeps to numbers, unless it was a formula or may be given one. */
function isFormula({ takes, formulas, value, first = value }: Field): boolean {
  const areNumbers = [value, first].every((it) => wholeNumber(String(it)));
  return takes === "code" || (takes === "formula" && (formulas !== undefined || !areNumbers));
}

export function field(it: Field, ...more: Child[]): HTMLElement {
  const { hint, first } = it;
  const label = it.of ? `${it.of}: ${it.label}` : it.label;
  const was = el("span", { className: "was" });
  const mark = (value: Value) => {
    const isChanged = first === undefined || String(first) !== String(value);
    row.classList.toggle("changed", isChanged);
    if (first === undefined) return fill(was, "new");
    const reset = () => {
      show(first);
      change(JSON.stringify(first));
      input.focus();
    };
    const words = `was ${inWords(first, it.choices)}`;
    fill(was, isChanged && button(words, reset, { ariaLabel: `${label} ${words}: put that back` }));
  };
  const change: Change = (json, typed = false) => {
    it.change(json, typed, row);
    mark(JSON.parse(json));
  };
  const { input, beside, beneath, show } = it.choices
    ? chosen(it.choices, change)
    : it.faces
      ? ticked(it.faces, change)
      : typed({ ...it, label }, change);
  input.id = `field-${count++}`;
  if (it.of || it.faces) input.ariaLabel = label;
  const name = [
    it.faces ? it.label : el("label", { htmlFor: input.id }, it.label),
    " ",
    was,
    hint && el("small", {}, hint),
  ];
  const inputs = el("div", { className: "input" }, ...beside, ...more);
  const row = el("div", { className: "field" }, el("div", {}, ...name), inputs, ...beneath);
  row.classList.toggle("wide", isFormula(it) || it.faces !== undefined);
  show(it.value);
  mark(it.value);
  return row;
}

function chosen(choices: [Value, string][], change: Change): Input {
  const input = select(choices.map(([value, words]) => [JSON.stringify(value), words]));
  input.onchange = () => change(input.value);
  return { input, beside: [input], beneath: [], show: (it) => (input.value = JSON.stringify(it)) };
}

function ticked(faces: Value[], change: Change): Input {
  const onchange = () => change(JSON.stringify(faces.filter((_, place) => boxes[place].checked)));
  const boxes = faces.map(() => el("input", { type: "checkbox", onchange }));
  const labels = faces.map((face, place) => el("label", {}, boxes[place], String(face)));
  const input = el("div", { className: "ticks", role: "group", tabIndex: -1 }, ...labels);
  const show = (value: Value) =>
    boxes.forEach((box, place) => (box.checked = [value].flat().includes(faces[place])));
  return { input, beside: [input], beneath: [], show };
}

function typed(it: Field, change: Change): Input {
  const isNumber = it.takes !== "text" && !isFormula(it);
  const input = el("input", { type: "text", autocomplete: "off", spellcheck: false });
  input.className = isNumber ? "number" : it.takes === "text" ? "text" : "formula";
  // A phone's pad of digits has no minus.
  input.inputMode =
    isNumber && ![it.value, it.first].some((it) => Number(it) < 0) ? "numeric" : "text";
  if (it.takes !== "text") input.autocapitalize = "off";
  const problem = el("small", { className: "wrong", role: "alert" });
  const formulas = it.formulas && select([["", "A score of my own"], ...it.formulas]);
  const read = (text: string) => {
    if (it.takes === "code") return JSON.stringify(text);
    const asText = text.trim() ? JSON.stringify(text) : undefined;
    return it.takes === "text" ? asText : (wholeNumber(text) ?? (isNumber ? undefined : asText));
  };
  /** The value before the present spell of typing. */
  let settled = "";
  const matchFormula = () => {
    if (formulas)
      formulas.selectedIndex = 1 + it.formulas!.findIndex(([formula]) => formula === input.value);
  };
  const show = (value: Value) => {
    input.value = settled = String(value);
    input.ariaInvalid = null;
    fill(problem);
    matchFormula();
  };
  const put = (text: string, typed = false) => {
    const json = read(text);
    if (!json) return;
    show(text);
    change(json, typed);
  };

  input.oninput = () => {
    const json = read(input.value);
    input.ariaInvalid = json ? null : "true";
    fill(problem, !json && isNumber && input.value !== "" && "Type a whole number, such as 1500.");
    matchFormula();
    if (json) change(json, true);
  };
  // On the way to `5.000` or `2k` came a 5 or a 2, which must not stay as the rule.
  input.onblur = () => {
    if (read(input.value)) return show(input.value);
    const wrong = input.value;
    put(settled, true);
    fill(problem, wrong !== "" && `“${wrong}” is no whole number, so this is ${settled} again.`);
  };
  if (formulas) {
    formulas.ariaLabel = `The usual scores for ${it.label}`;
    formulas.onchange = () => put(formulas.value);
  }
  const beside = isNumber ? withSteps(input, it, put) : [input];
  return { input, beside, beneath: [formulas, problem], show };
}

/** The input, between buttons that lower and raise it. The arrow keys do the same. */
function withSteps(input: HTMLInputElement, { label, step }: Field, put: (text: string) => void) {
  const add = (sign: number) =>
    put(String(BigInt(wholeNumber(input.value) ?? 0) + BigInt(sign * step)));
  input.onkeydown = (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    add(sign);
  };
  return [
    button("−", () => add(-1), { tabIndex: -1, ariaLabel: `Lower ${label}` }),
    input,
    button("+", () => add(1), { tabIndex: -1, ariaLabel: `Raise ${label}` }),
  ];
}
