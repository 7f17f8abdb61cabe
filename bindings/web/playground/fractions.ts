// The exact fractions of a turn of re-rolls, which are worked out once their fold is opened.

import type { TurnFractions } from "../js/results.js";
import { button, el, fill } from "./dom.js";
import { grouped } from "./play/words.js";
import { explain } from "./problems.js";
import { Solver } from "./solver.js";

export class Fractions {
  private text = "";
  private readonly solver = new Solver();
  private readonly result = el("div");
  private readonly fold = el(
    "details",
    { className: "fractions", ontoggle: () => this.solve() },
    el("summary", {}, el("h3", {}, "Exact fractions")),
    this.solver.element,
    this.result,
  );

  /** The fold, for these rules. */
  of(text: string): HTMLElement {
    this.text = text;
    this.solve();
    return this.fold;
  }

  private async solve(): Promise<void> {
    const { text } = this;
    fill(this.result);
    if (!this.fold.open) return this.solver.abandon();
    const { result, failure } = await this.solver.run("fractions", { text });
    if (result) return fill(this.result, ...shown(result));
    const again = button("Work it out", () => this.solve());
    fill(
      this.result,
      failure
        ? explain(failure, text, (file) => `turn ${file} --fractions`)
        : el("p", { className: "box" }, el("span", {}, "The work was cancelled."), again),
    );
  }
}

function shown({ expected_points, combinations, targets }: TurnFractions): HTMLElement[] {
  return [
    el("p", {}, `The exact mean of the best turn is ${expected_points}.`),
    table(
      ["Combination", "Best chance"],
      combinations.map((it) => [it.combination, it.alone]),
    ),
    table(
      ["Score or more", "Best chance"],
      targets.map((it) => [grouped(it.target), it.target_chance]),
    ),
  ];
}

function table(headings: string[], rows: string[][]): HTMLElement {
  const head = el("tr", {}, ...headings.map((it) => el("th", { scope: "col" }, it)));
  const body = rows.map((row) => el("tr", {}, ...row.map((it) => el("td", {}, it))));
  return el(
    "div",
    { className: "scroll", tabIndex: 0, role: "group", ariaLabel: headings.join(", ") },
    el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)),
  );
}
