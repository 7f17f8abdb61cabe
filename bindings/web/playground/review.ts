// "Review": a designer's questions, whose answers appear as they are found.

import { button, el, fill } from "./dom.js";
import type { Sections } from "./jobs.js";
import { explain, flags } from "./problems.js";
import { showSections } from "./sections.js";
import { Solver } from "./solver.js";

/** Chromium lets a worker that is stopped run on for seconds, so none starts while edits still come. */
const MILLISECONDS_AFTER_AN_EDIT = 400;

export class ReviewPanel {
  private rules = { text: "", base: "" };
  /** What is being reviewed or has been, unless that was broken off. */
  private asked?: string;
  private readonly solver = new Solver();
  private readonly compares = el("input", { type: "checkbox", onchange: () => this.review() });
  private readonly comparesField = el("label", {}, this.compares, " Say what my changes did");
  private readonly full = el("input", { type: "checkbox", onchange: () => this.review() });
  private readonly status = el("div", { role: "status" });
  private readonly result = el("div", { className: "answers" });
  /** By title. Those of earlier rules stay, faded, until their turn comes, so that nothing jumps. */
  private readonly answers = new Map<string, HTMLElement>();

  constructor(private readonly panel: HTMLElement) {
    const full = el("label", {}, this.full, " All figures, which takes longer");
    const controls = el("div", { className: "toolbar" }, this.comparesField, full);
    const working = el("div", { className: "working" }, this.solver.element);
    fill(panel, controls, this.status, this.result, working);
  }

  show(text: string, base: string): void {
    const isAnEdit = base === this.rules.base && text !== this.rules.text;
    this.rules = { text, base };
    this.comparesField.hidden = text === base;
    this.review(isAnEdit ? MILLISECONDS_AFTER_AN_EDIT : 0);
  }

  /** Leaves the processor to the tab that is in view, or to rules that have changed. */
  pause(): void {
    if (this.panel.ariaBusy !== "true") return;
    this.solver.abandon();
    this.asked = undefined;
    this.panel.ariaBusy = "false";
  }

  clear(): void {
    this.pause();
    this.asked = undefined;
    this.answers.clear();
    [this.status, this.result].forEach((it) => fill(it));
  }

  private async review(delay = 0): Promise<void> {
    const { text, base } = this.rules;
    const before = this.compares.checked && text !== base ? base : undefined;
    const input = { text, before, full: this.full.checked };
    if (JSON.stringify(input) === this.asked) return;
    this.asked = JSON.stringify(input);
    this.panel.ariaBusy = "true";
    this.answers.forEach((it) => it.classList.add("stale"));
    fill(this.status);
    if (delay) await new Promise((done) => setTimeout(done, delay));
    if (JSON.stringify(input) !== this.asked) return;
    const { failure, isCancelled } = await this.solver.run("reviewRules", input, (it) =>
      this.add(it),
    );
    this.panel.ariaBusy = "false";
    for (const [title, answer] of this.answers) {
      if (answer.matches(".stale") && this.answers.delete(title)) answer.remove();
    }
    const command = (file: string) => ["review", file, ...flags({ full: input.full })].join(" ");
    if (failure) fill(this.status, explain(failure, text, command));
    if (isCancelled) this.offerToStartAgain();
  }

  private offerToStartAgain(): void {
    const again = button("Start again", () => {
      this.asked = undefined;
      this.review();
    });
    fill(this.status, el("p", { className: "toolbar" }, "The review was cancelled.", again));
    again.focus();
  }

  private add(sections: Sections): void {
    let previous: HTMLElement | undefined;
    for (const [title, html] of Object.entries(sections)) {
      let answer = this.answers.get(title);
      if (!answer) {
        this.answers.set(title, (answer = el("div", { className: "stale" })));
        if (previous) previous.after(answer);
        else this.result.prepend(answer);
      }
      if (answer.matches(".stale")) {
        showSections(answer, html);
        answer.prepend(el("h2", {}, title));
        answer.classList.remove("stale");
      }
      previous = answer;
    }
  }
}
