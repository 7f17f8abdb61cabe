// The form that adds a combination: one that many house rules have, or dice picked by hand.

import { DicePicker } from "./dice.js";
import { button, el, fill, select } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { type Value, wholeNumber } from "./toml.js";

/** Each name, with its pattern and an example. Different letters are different faces. */
const PATTERNS: [name: string, dice: string, example: string][] = [
  ["pair", "a a", "4 4"],
  ["two pairs", "a a b b", "2 2 4 4"],
  ["three pairs", "a a b b c c", "2 2 3 3 6 6"],
  ["three of a kind", "a{3}", "4 4 4"],
  ["four of a kind", "a{4}", "4 4 4 4"],
  ["five of a kind", "a{5}", "4 4 4 4 4"],
  ["six of a kind", "a{6}", "4 4 4 4 4 4"],
  ["full house", "a{3} b{2}", "3 3 3 6 6"],
  ["four and a pair", "a{4} b{2}", "3 3 3 3 6 6"],
  ["two triples", "a{3} b{3}", "2 2 2 4 4 4"],
  ["run of four", "a a+1 a+2 a+3", "2 3 4 5"],
  ["run of five", "a a+1 a+2 a+3 a+4", "2 3 4 5 6"],
  ["run of six", "a a+1 a+2 a+3 a+4 a+5", "1 2 3 4 5 6"],
];
const PICKED = "picked";

interface Game {
  /** Those of its combinations. */
  names: string[];
  hasTurn: boolean;
  /** The points that its scores move in. */
  step: number;
}

export function addCombination(add: (combo: Value) => void) {
  const picker = new DicePicker(() => fill(problem));
  const picking = el(
    "div",
    {},
    el("p", { className: "note" }, "Pick the dice that it takes."),
    picker.faces,
    picker.tray,
  );
  const which = select([]);
  const effect = select([
    ["", "Scores points"],
    ["bust", "Busts the throw"],
    ["wipe", "Wipes the score"],
  ]);
  const points = el("input", {
    type: "text",
    inputMode: "numeric",
    className: "number",
    autocomplete: "off",
  });
  const [effectLabel, pointsLabel] = [
    el("label", {}, "What it does", effect),
    el("label", {}, "Points", points),
  ];
  const problem = el("p", { className: "wrong", role: "alert" });

  const refresh = () => {
    picking.hidden = which.value !== PICKED;
    pointsLabel.hidden = effect.value !== "";
  };
  const submit = () => {
    const [name, dice] = PATTERNS.find(([name]) => name === which.value) ?? [
      picker.dice.join("-"),
      picker.dice.join(" "),
    ];
    const score = Number(wholeNumber(points.value));
    if (!dice) return fill(problem, "Pick at least one die.");
    if (!effect.value && !Number.isSafeInteger(score))
      return fill(problem, "The points must be a whole number.");
    const distinct: Record<string, Value> =
      which.value !== PICKED && dice.includes("b") ? { distinct: true } : {};
    element.open = false;
    picker.pick([]);
    add({ name, dice, ...distinct, ...(effect.value ? { effect: effect.value } : { score }) });
  };
  which.onchange = effect.onchange = refresh;
  points.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit();
  };

  const element = el(
    "details",
    { className: "adder" },
    el("summary", {}, "Add a combination"),
    el("label", {}, "Dice", which),
    picking,
    effectLabel,
    pointsLabel,
    problem,
    button("Add it", submit, { className: "primary" }),
  );

  let scale = 0;
  function offer({ faces, dice }: Analysis, { names, hasTurn, step }: Game) {
    if (step !== scale) points.value = String(10 * (scale = step));
    const areNumbers = faces.every((face) => typeof face === "number" || face === "w");
    const fitting = PATTERNS.filter(
      ([name, pattern, example]) =>
        !names.includes(name) &&
        example.split(" ").length <= dice &&
        (areNumbers || !pattern.includes("+")),
    );
    const chosen = which.value;
    const options = fitting.map(([value, , example]) =>
      el("option", { value }, areNumbers ? `${value}, such as ${example}` : value),
    );
    fill(which, el("option", { value: PICKED }, "Dice that I pick"), ...options);
    which.value = fitting.some(([name]) => name === chosen) ? chosen : PICKED;
    picker.offer(
      faces.filter((face) => face !== "w"),
      dice,
    );
    effectLabel.hidden = !hasTurn;
    if (!hasTurn) effect.value = "";
    refresh();
  }

  return { element, offer };
}
