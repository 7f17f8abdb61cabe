// "Whole game": a race or a card, solved on request.

import { button, download, el, fill } from "./dom.js";
import type { Analysis, Solved } from "./jobs.js";
import { explain } from "./problems.js";
import { showSections } from "./sections.js";
import { Solver } from "./solver.js";
import { recall, remember } from "./storage.js";
import { has, readToml } from "./toml.js";

const NOT_SOLVED = "The last solve was of other rules than those that now show.";

export class GamePanel {
  private text = "";
  /** The latest solve, with the rules that it is of. */
  private solved = recall<Solved & { text: string }>("game");
  private readonly solver = new Solver();
  private readonly lead = el("p");
  private readonly full = el("input", { type: "checkbox" });
  private readonly start = button("", () => this.solve(), { className: "primary" });
  private readonly controls = el(
    "div",
    { className: "toolbar" },
    this.start,
    el("label", {}, this.full, " All figures, which takes longer"),
  );
  private readonly status = el("div", { role: "status" });
  private readonly result = el("div");

  constructor(panel: HTMLElement) {
    fill(panel, this.lead, this.controls, this.solver.element, this.status, this.result);
  }

  show({ text }: Analysis): void {
    if (text === this.text) return;
    this.text = text;
    const file = readToml(text);
    const [isCard, isRace] = [has(file, "card"), has(file, "game")];
    this.controls.hidden = !isCard && !isRace;
    this.start.textContent = isCard ? "Solve the card" : "Solve the game";
    this.lead.textContent = isCard
      ? "Find what the best play scores on the whole card. It takes some seconds."
      : isRace
        ? "Find how often the first of two players wins, if both play their best. It takes from a second to a few minutes."
        : "These rules have no goal and no card, so there is no game to solve.";
    this.showSolved();
  }

  private async solve(): Promise<void> {
    const [text, full] = [this.text, this.full.checked];
    fill(this.status);
    this.result.classList.add("stale");
    const { result, failure } = await this.solver.run("game", { text, full });
    if (result) {
      this.solved = { ...result, text };
      remember("game", this.solved);
    }
    this.result.classList.remove("stale");
    this.showSolved();
    if (failure)
      fill(
        this.status,
        explain(failure, text, (file) => `game ${file}${full ? " --full" : ""}`),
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
