// "Try a roll": its best partition, and what to do with it.

import { DicePicker } from "./dice.js";
import { button, el, fill } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { diceToPick, hasKinds, randomRoll, splitDie, typedDice, withoutKinds } from "./pieces.js";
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
      this.picker.dice.length > analysis.dice ||
      this.picker.dice.some((die) => !faces.includes(splitDie(die)[1]));
    if (isOfOtherDice) this.typed.value = "";
    this.analysis = analysis;
    this.picker.offer(diceToPick(faces, analysis.pieces), analysis.dice);
    this.situation.ask(analysis);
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
    if (!this.analysis) return;
    const { dice, faces, pieces } = this.analysis;
    this.picker.pick(randomRoll(dice, faces.map(String), pieces));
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
    const held = withoutKinds(this.situation.setAside) || undefined;
    this.advice.classList.add("stale");
    const scored = await this.solver.run("score", { text, roll: withoutKinds(roll), held });
    if (!scored.result) {
      fill(this.advice);
      return fill(
        this.partition,
        scored.failure && explain(scored.failure, text, (file) => `score ${file} DICE`),
      );
    }
    const [given, dice] = [roll.split(" "), scored.result.dice.split(" ").filter(Boolean)];
    // The library sorts a roll, but the dice that were picked should stay in their places.
    const areTheSame = [...given].sort().join() === [...dice].sort().join();
    this.picker.show(hasKinds(roll) || areTheSame ? typedDice(roll) : dice);
    showSections(this.partition, `<h3>The best partition</h3>${scored.result.sections.Partition}`);

    const { keywords, problem = lackOfKinds(roll, this.analysis) } = this.situation.read();
    const outcome = problem
      ? undefined
      : await this.solver.run("advise", { text, keywords: { roll, ...keywords } });
    this.advice.classList.remove("stale");
    if (outcome?.result)
      return showSections(this.advice, `<h3>What to do</h3>${outcome.result.Advice}`);
    const command = (file: string) =>
      [
        "advise",
        file,
        ...this.picker.dice.map((die) => harmless(die, "-")),
        ...flags(keywords),
      ].join(" ");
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

/** A roll that was clicked in a table has only faces. */
function lackOfKinds(roll: string, { faces, pieces }: Analysis): string | undefined {
  if (pieces.kinds.length === 0 || hasKinds(roll)) return undefined;
  const [example] = diceToPick(faces, pieces);
  return `The dice in the bag differ, so advice needs the kind of each. Pick them above, or type them as in “${example}”.`;
}

/** The command that is shown must hold nothing that a shell would read as more than words. */
function harmless(text: string, gap: string): string {
  return text.replace(/[^\p{L}\p{N}_=,:-]+/gu, gap);
}

function flags(keywords: Record<string, unknown>): string[] {
  const spell = (value: unknown) =>
    value?.constructor === Object
      ? Object.entries(value)
          .map((it) => it.join("="))
          .join(",")
      : String(value);
  return Object.entries(keywords).map(
    ([name, value]) => `--${name}="${harmless(spell(value), " ")}"`,
  );
}
