// "Try a roll": its best partition, and what to do with it.

import { DicePicker } from "./dice.js";
import { type Child, button, el, fill } from "./dom.js";
import { type Fill, fillsInWords } from "./fills.js";
import type { Analysis } from "./jobs.js";
import {
  diceToPick,
  hasKinds,
  keyboardFor,
  randomRoll,
  splitDie,
  typedDice,
  withoutKinds,
} from "./pieces.js";
import { explain, flags, harmless } from "./problems.js";
import { showSections } from "./sections.js";
import { Situation } from "./situation.js";
import { Solver } from "./solver.js";
import { recall, remember } from "./storage.js";

/** A card with more open boxes than this is solved only on request. Each box doubles the work. */
const MOST_BOXES_UNASKED = 15;

const ALONE = `<p class="note">This is the roll by itself, whatever your card holds.</p>`;

export class RollPanel {
  private analysis?: Analysis;
  /** The most open boxes that the visitor has agreed to wait for, under these rules. */
  private boxesAllowed = MOST_BOXES_UNASKED;
  private readonly solver = new Solver();
  private readonly picker = new DicePicker((dice) => this.tryRoll(dice.join(" ")));
  private readonly typed = el("input", {
    type: "text",
    placeholder: "Type a roll",
    ariaLabel: "Type a roll",
    autocomplete: "off",
    autocapitalize: "off",
  });
  private readonly situation = new Situation(() => this.answer());
  private readonly partition = el("div", { ariaLive: "polite" });
  /** The gist of the advice, which stays on the screen while the form above it is filled in. */
  private readonly verdict = el("div", { className: "verdict", ariaLive: "polite" });
  private readonly advice = el("div", { className: "advice" });
  /** The roll's partition, for a card on which the advice cannot say what it scores. */
  private alone = "";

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
      el("div", { className: "pinned-below" }, this.solver.element, this.verdict),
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
    this.boxesAllowed = MOST_BOXES_UNASKED;
    this.picker.offer(diceToPick(faces, analysis.pieces), analysis.dice);
    this.typed.inputMode = keyboardFor(diceToPick(faces, analysis.pieces));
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
      fill(this.partition);
      if (this.analysis && this.situation.needsNoRoll) return this.advise(this.analysis, "");
      return this.say();
    }
    const { text } = this.analysis;
    const held = withoutKinds(this.situation.setAside) || undefined;
    this.markStale(true);
    const scored = await this.solver.run("score", { text, roll: withoutKinds(roll), held });
    if (!scored.result) {
      fill(this.partition);
      return this.say(
        scored.failure && explain(scored.failure, text, (file) => `score ${file} DICE`),
      );
    }
    const [given, dice] = [roll.split(" "), scored.result.dice.split(" ").filter(Boolean)];
    // The library sorts a roll, but the dice that were picked should stay in their places.
    const areTheSame = [...given].sort().join() === [...dice].sort().join();
    this.picker.show(hasKinds(roll) || areTheSame ? typedDice(roll) : dice);
    this.alone = `<h3>The best partition</h3>${scored.result.sections.Partition}`;
    if (this.analysis.pieces.boxes.length === 0) showSections(this.partition, this.alone);
    return this.advise(this.analysis, roll);
  }

  /** With no roll, the turn is about to start. */
  private async advise(analysis: Analysis, roll: string): Promise<void> {
    const { text } = analysis;
    const { keywords, problem = roll && lackOfKinds(roll, analysis) } = this.situation.read(!!roll);
    const { boxesToSolve } = this.situation;
    const isOnACard = roll !== "" && analysis.pieces.boxes.length > 0;
    if (!problem && boxesToSolve > this.boxesAllowed) {
      if (isOnACard) this.showFills(roll);
      return this.askFirst(boxesToSolve);
    }
    this.markStale(true);
    this.partition.classList.toggle("stale", isOnACard);
    const outcome = problem
      ? undefined
      : await this.solver.run("advise", {
          text,
          keywords: { roll: roll || undefined, ...keywords },
        });
    if (isOnACard) this.showFills(roll, outcome?.result?.fills);
    const title = roll ? "What to do" : "Before the first throw";
    if (outcome?.result) return this.showAdvice(title, outcome.result.sections.Advice);
    const command = (file: string) =>
      [
        "advise",
        file,
        ...this.picker.dice.map((die) => harmless(die, "-")),
        ...flags(keywords),
      ].join(" ");
    if (outcome?.failure) return this.say(explain(outcome.failure, text, command));
    const again = [
      el("span", {}, "The advice was cancelled."),
      button("Work it out", () => this.answer()),
    ];
    this.say(el("p", { className: "box", role: "alert" }, ...(problem ? [problem] : again)));
  }

  private showFills(roll: string, fills: Fill[] = []): void {
    if (fills.length === 0) return showSections(this.partition, this.alone + ALONE);
    fill(this.partition, ...fillsInWords(this.picker.dice.join(" ") || roll, fills));
  }

  private showAdvice(title: string, html: string): void {
    this.markStale(false);
    showSections(this.advice, html);
    // A caveat may come before the sentence that says what to do and what that is worth.
    const paragraphs = [...this.advice.querySelectorAll(":scope > p")];
    const gist = paragraphs.find((it) => /\bis then\b/.test(it.textContent)) ?? paragraphs.at(0);
    const more = button("Details", () => this.goToDetails());
    fill(this.verdict, el("div", { className: "toolbar" }, el("h3", {}, title), more), gist);
    more.hidden = !this.advice.firstElementChild;
  }

  private goToDetails(): void {
    this.advice.tabIndex = -1;
    this.advice.focus({ preventScroll: true });
    this.partition.scrollIntoView();
  }

  /** Shows something else in the place of advice, or nothing. */
  private say(message?: Child): void {
    this.markStale(false);
    fill(this.verdict, message);
    showSections(this.advice, "");
  }

  private markStale(isStale: boolean): void {
    for (const part of [this.verdict, this.advice]) part.classList.toggle("stale", isStale);
    if (!isStale) this.partition.classList.remove("stale");
  }

  private askFirst(boxes: number): void {
    const words = `A card with ${boxes} open boxes may take minutes to solve, or be too large for a browser. Each box that you fill halves the work.`;
    const agree = () => {
      this.boxesAllowed = boxes;
      this.say();
      this.answer();
    };
    this.say(el("p", { className: "box" }, el("span", {}, words), button("Work it out", agree)));
  }
}

/** A roll that was clicked in a table has only faces. */
function lackOfKinds(roll: string, { faces, pieces }: Analysis): string | undefined {
  if (pieces.kinds.length === 0 || hasKinds(roll)) return undefined;
  const [example] = diceToPick(faces, pieces);
  return `The dice in the bag differ, so advice needs the kind of each. Pick them above, or type them as in “${example}”.`;
}
