// "Try a roll": its best partition, and what to do with it.

import { DicePicker } from "./dice.js";
import { button, el, fill } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { explain } from "./problems.js";
import { showSections } from "./sections.js";
import { Situation } from "./situation.js";
import { Solver } from "./solver.js";
import { recall, remember } from "./storage.js";

export class RollPanel {
  private analysis?: Analysis;
  private readonly solver = new Solver();
  private readonly picker = new DicePicker((dice) => this.tryRoll(dice.join(" ")));
  private readonly typed = el("input", {
    type: "text",
    placeholder: "Type a roll",
    ariaLabel: "Type a roll",
    autocomplete: "off",
  });
  private readonly situation = new Situation(() => this.answer());
  private readonly partition = el("div", { ariaLive: "polite" });
  private readonly advice = el("div");

  constructor(panel: HTMLElement) {
    this.typed.value = recall("roll") ?? "";
    this.typed.oninput = () => this.answer();
    const lead = el(
      "p",
      {},
      "Pick faces or type them to make a roll, or click a roll in any table. Pick a die to take it away.",
    );
    const buttons = [
      button("Random", () => this.random()),
      button("Clear", () => this.tryRoll("")),
    ];
    const controls = el(
      "div",
      { className: "controls" },
      this.picker.faces,
      this.typed,
      ...buttons,
    );
    fill(
      panel,
      lead,
      controls,
      this.picker.tray,
      this.situation.element,
      this.partition,
      this.solver.element,
      this.advice,
    );
  }

  show(analysis: Analysis): void {
    if (analysis === this.analysis) return;
    const faces = analysis.faces.map(String);
    const isOfOtherDice =
      this.picker.dice.length > analysis.dice || this.picker.dice.some((it) => !faces.includes(it));
    if (isOfOtherDice) this.typed.value = "";
    this.analysis = analysis;
    this.picker.offer(faces, analysis.dice);
    this.situation.ask(analysis.text);
    this.answer();
  }

  tryRoll(roll: string): void {
    this.typed.value = roll;
    this.answer();
  }

  recallTheSituation(game: string): void {
    this.situation.recall(game);
  }

  focus(): void {
    this.picker.tray.tabIndex = -1;
    this.picker.tray.focus();
  }

  private random(): void {
    const { dice = 0, faces = [] } = this.analysis ?? {};
    const plain = faces.filter((face) => face !== "w");
    this.picker.pick(
      Array.from({ length: dice }, () => String(plain[Math.floor(Math.random() * plain.length)])),
    );
  }

  private async answer(): Promise<void> {
    const roll = this.typed.value.trim();
    remember("roll", roll);
    if (!this.analysis || !roll) {
      this.solver.abandon();
      this.picker.show([]);
      return [this.partition, this.advice].forEach((it) => fill(it));
    }
    const { text } = this.analysis;
    this.advice.classList.add("stale");
    const scored = await this.solver.run("score", { text, roll });
    if (!scored.result) {
      fill(this.advice);
      return fill(
        this.partition,
        scored.failure && explain(scored.failure, text, (file) => `score ${file} DICE`),
      );
    }
    const [given, dice] = [roll.split(" "), scored.result.dice.split(" ").filter(Boolean)];
    // The library sorts a roll, but the dice that were picked should stay in their places.
    this.picker.show([...given].sort().join() === [...dice].sort().join() ? given : dice);
    showSections(this.partition, `<h3>The best partition</h3>${scored.result.sections.Partition}`);

    const { keywords, problem } = this.situation.read();
    const outcome = problem
      ? undefined
      : await this.solver.run("advise", { text, keywords: { roll, ...keywords } });
    this.advice.classList.remove("stale");
    if (outcome?.result)
      return showSections(this.advice, `<h3>What to do</h3>${outcome.result.Advice}`);
    const command = (file: string) =>
      ["advise", file, ...this.picker.dice, ...flags(keywords)].join(" ");
    if (outcome?.failure) return fill(this.advice, explain(outcome.failure, text, command));
    const again = [
      el("span", {}, "The advice was cancelled."),
      button("Work it out", () => this.answer()),
    ];
    fill(
      this.advice,
      el("p", { className: "box", role: "alert" }, ...(problem ? [problem] : again)),
    );
  }
}

/** The command that is shown must hold nothing that a shell would read as more than words. */
function flags(keywords: Record<string, unknown>): string[] {
  const spell = (value: unknown) =>
    value?.constructor === Object
      ? Object.entries(value)
          .map((it) => it.join("="))
          .join(",")
      : String(value);
  return Object.entries(keywords).map(
    ([name, value]) => `--${name}="${spell(value).replace(/[^\p{L}\p{N}_=,-]+/gu, " ")}"`,
  );
}
