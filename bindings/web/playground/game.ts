// "Whole game": a race or a card, solved on request.

import { button, download, el, fill } from "./dom.js";
import type { Analysis, Solved } from "./jobs.js";
import { explain, flags } from "./problems.js";
import { showSections } from "./sections.js";
import { Solver } from "./solver.js";
import { recall, remember } from "./storage.js";
import { has, readToml, wholeNumber } from "./toml.js";

const NOT_SOLVED = "The last solve was of other rules than those that now show.";
const OF_A_CARD =
  "Find what the best play scores on the whole card, which takes some seconds. A target adds the best chance of that final score or more, and with “All figures” a chart of every target. That can take minutes.";
const NO_TARGET = "The target must be a whole number, or be left empty.";
/** A card for two is solved for every pair of cards, so each box makes the work four times as large. */
const MOST_BOXES_FOR_TWO = 9;

export class GamePanel {
  private text = "";
  /** The latest solve, with the rules that it is of. */
  private solved = recall<Solved & { text: string }>("game");
  private readonly solver = new Solver();
  private readonly lead = el("p");
  private readonly full = el("input", { type: "checkbox" });
  private readonly target = el("input", {
    type: "text",
    className: "number",
    inputMode: "numeric",
    autocomplete: "off",
    onkeydown: ({ key }) => void (key === "Enter" && this.solve()),
  });
  private readonly targetField = el("label", {}, "Target", this.target);
  private readonly two = el("input", { type: "checkbox" });
  private readonly twoField = el("label", {}, this.two, " Two players, who play to win");
  private readonly start = button("", () => this.solve(), { className: "primary" });
  private readonly controls = el(
    "div",
    { className: "toolbar" },
    this.start,
    this.targetField,
    this.twoField,
    el("label", {}, this.full, " All figures, which takes longer"),
  );
  private readonly status = el("div", { role: "status" });
  private readonly result = el("div");

  constructor(panel: HTMLElement) {
    fill(panel, this.lead, this.controls, this.solver.element, this.status, this.result);
  }

  show({ text, pieces }: Analysis): void {
    if (text === this.text) return;
    this.text = text;
    const file = readToml(text);
    const [isCard, isRace] = [has(file, "card"), has(file, "game")];
    this.controls.hidden = !isCard && !isRace;
    this.targetField.hidden = !isCard;
    this.twoField.hidden = !isCard || pieces.boxes.length > MOST_BOXES_FOR_TWO;
    this.start.textContent = isCard ? "Solve the card" : "Solve the game";
    this.lead.textContent = isCard
      ? OF_A_CARD
      : isRace
        ? "Find how often the first of two players wins, if both play their best. It takes from a second to a few minutes."
        : "These rules have no goal and no card, so there is no game to solve.";
    this.showSolved();
  }

  private async solve(): Promise<void> {
    const { text } = this;
    const keywords: Record<string, unknown> = { full: this.full.checked };
    if (!this.twoField.hidden && this.two.checked) keywords.players = 2;
    if (!this.targetField.hidden && this.target.value.trim()) {
      const digits = wholeNumber(this.target.value);
      if (!digits) return fill(this.status, el("p", { className: "box problem" }, NO_TARGET));
      keywords.target = Number(digits);
    }
    fill(this.status);
    this.result.classList.add("stale");
    const { result, failure } = await this.solver.run("game", { text, keywords });
    if (result) {
      this.solved = { ...result, text };
      remember("game", this.solved);
    }
    this.result.classList.remove("stale");
    this.showSolved();
    if (failure)
      fill(
        this.status,
        explain(failure, text, (file) => ["game", file, ...flags(keywords)].join(" ")),
      );
    else if (!result) this.status.prepend(el("p", {}, "The solve was cancelled."));
    // Cancel had the focus, and is gone.
    if (document.activeElement === document.body) this.start.focus({ preventScroll: true });
  }

  private showSolved(): void {
    const isOfOtherRules = this.solved !== undefined && this.solved.text !== this.text;
    fill(this.status, isOfOtherRules && el("p", { className: "box" }, NOT_SOLVED));
    if (!this.solved || isOfOtherRules) return showSections(this.result, "");
    const { sections, files } = this.solved;
    showSections(this.result, Object.values(sections).join(""));
    const buttons = Object.entries(files).map(([name, text]) =>
      button(name, () => download(name, text)),
    );
    this.result.append(
      el("h3", {}, "Download its tables"),
      el("div", { className: "toolbar" }, ...buttons),
    );
  }
}
