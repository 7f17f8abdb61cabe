// "Try a roll": its best partition, and what to do with it.

import { DicePicker } from "./dice.js";
import { button, el, fill } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { explain } from "./problems.js";
import { showSections } from "./sections.js";
import { Solver } from "./solver.js";
import { recall, remember } from "./storage.js";
import { type Value, at, readToml, wholeNumber } from "./toml.js";

const has = (file: Value | undefined, key: string) => at(file, key) !== undefined;

/** What else advice may depend on, and the rules under which each is asked for. */
const SITUATION: Record<
  string,
  [label: string, isAsked: (file: Value | undefined, text: string) => boolean]
> = {
  total: ["Turn total", (file) => has(file, "turn")],
  rerolls: ["Re-rolls made", (file) => has(file, "reroll")],
  held: [
    "Set aside",
    (file, text) => text.includes("held(") || (at(file, "reroll", "hold") ?? "free") !== "free",
  ],
  hand: ["Which dice", (file) => has(file, "die")],
  mine: ["My score", (file) => has(file, "game")],
  theirs: ["Opponent's score", (file) => has(file, "game")],
};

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
  private readonly inputs = Object.fromEntries(
    Object.keys(SITUATION).map((key) => [key, el("input", { type: "text", autocomplete: "off" })]),
  );
  private readonly situation = el("div", { className: "situation" });
  private readonly partition = el("div", { ariaLive: "polite" });
  private readonly advice = el("div");

  constructor(panel: HTMLElement) {
    const saved = recall<Record<string, string>>("roll") ?? {};
    for (const [key, input] of Object.entries({ ...this.inputs, roll: this.typed })) {
      input.value = saved[key] ?? "";
      input.oninput = () => this.answer();
    }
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
      this.situation,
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
    const file = readToml(analysis.text);
    const asked = Object.entries(SITUATION).filter(([, [, isAsked]]) =>
      isAsked(file, analysis.text),
    );
    const toWin =
      has(file, "game") &&
      el("small", {}, "With both scores, the advice plays to win, and the game is solved first.");
    fill(
      this.situation,
      ...asked.map(([key, [label]]) => el("label", {}, label, this.inputs[key])),
      toWin,
    );
    this.answer();
  }

  tryRoll(roll: string): void {
    this.typed.value = roll;
    this.answer();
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

  private keywords(): Record<string, unknown> {
    const text = (key: string) =>
      (this.inputs[key].isConnected && this.inputs[key].value.trim()) || undefined;
    // What is no number goes on as text, for the library to refuse.
    const number = (typed?: string) =>
      typed && wholeNumber(typed) ? Number(wholeNumber(typed)) : typed;
    const scores = [text("mine"), text("theirs")].map(number);
    return {
      total: number(text("total")),
      rerolls: number(text("rerolls")),
      held: text("held"),
      hand: text("hand")
        ?.split(/[\s,]+/)
        .map(number),
      scores: scores.includes(undefined) ? undefined : scores,
    };
  }

  private async answer(): Promise<void> {
    const roll = this.typed.value.trim();
    remember("roll", {
      ...Object.fromEntries(Object.entries(this.inputs).map(([key, it]) => [key, it.value])),
      roll,
    });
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

    const keywords = this.keywords();
    const { result, failure } = await this.solver.run("advise", {
      text,
      keywords: { roll, ...keywords },
    });
    this.advice.classList.remove("stale");
    if (result) return showSections(this.advice, `<h3>What to do</h3>${result.Advice}`);
    const command = (file: string) =>
      ["advise", file, ...this.picker.dice, ...flags(keywords)].join(" ");
    fill(this.advice, failure && explain(failure, text, command));
  }
}

/** The library has accepted these values, but a shell must not find anything else in them. */
function flags(keywords: Record<string, unknown>): string[] {
  const given = Object.entries(keywords).filter(([, value]) => value !== undefined);
  return given.map(
    ([name, value]) => `--${name}=${String(value).replace(/[^\p{L}\p{N}_-]+/gu, ",")}`,
  );
}
