// Draws a match: the scores, the table, what the mover can do, and what has happened.

import type { Handicap, LegalAction, Step } from "../../js/results.js";
import { type Child, button, el, fill } from "../dom.js";
import type { Hint } from "./adviser-jobs.js";
import { Choices } from "./choices.js";
import { realDiceForm } from "./real-dice.js";
import type { Move, View } from "./referee-jobs.js";
import { card, counters, scoreboard } from "./scoreboard.js";
import { Table } from "./table.js";
import { diceCount, grouped, isARace, keepsDice, keepsDiffer, moverOf } from "./words.js";

/** What a person is asked for. While the program moves, that is nothing. */
export type Asked = "action" | "throw" | "real dice" | undefined;

const told = ({ participants }: View, step: Step) =>
  `${participants[step.mover].name} ${step.words}.`;

function headline(view: View, keeps: LegalAction[]): string {
  const { next, winner, scores } = view.situation;
  if (keepsDiffer(keeps))
    return `${moverOf(view).name}, pick dice to ${keeps[0].action === "reroll" ? "hold" : "keep"}`;
  if (next !== "nobody") return `${moverOf(view).name} to play`;
  if (scores.length === 1) return `The final score is ${grouped(scores[0])}`;
  return winner === undefined ? "It is a tie" : `${view.participants[winner].name} wins!`;
}

function facts(view: View): Child[] {
  const { next, mover, total, to_beat, rounds_left, rerolls_left, held, bag } = view.situation;
  if (next === "nobody") return [];
  const inTheBag = Object.entries(bag ?? {}).map(([kind, count]) => `${count} ${kind}`);
  return [
    rounds_left !== undefined && `Rounds left: ${rounds_left}`,
    to_beat !== undefined && `Last turn: ${grouped(to_beat)} to beat`,
    total !== 0 && `Turn total ${grouped(total)}`,
    rerolls_left !== undefined && `Re-rolls left: ${rerolls_left}`,
    held !== undefined && `Set aside: ${held}`,
    inTheBag.length > 0 && `In the bag: ${inTheBag.join(", ")}`,
    ...counters(view, mover, false),
  ].filter((fact) => fact !== false);
}

/** An item for each turn, with the latest first. */
function turns(view: View): HTMLElement[] {
  const all: Step[][] = [];
  view.steps.forEach((step, place) => {
    if (place === 0 || view.steps[place - 1].ends_turn) all.unshift([]);
    all[0].push(step);
  });
  return all.map((steps) =>
    el(
      "li",
      {},
      el("b", {}, view.participants[steps[0].mover].name),
      ...steps.map((step) => el("span", {}, ` ${step.words}`)),
    ),
  );
}

export class Board {
  private offered = new Choices([], () => {});
  /** Whether real dice have been typed, and not picked. */
  private prefersTyping = false;
  private readonly scores = el("div");
  private readonly headline = el("h3");
  private readonly facts = el("ul", { className: "facts" });
  private readonly table = new Table(() => this.offerChoices());
  private readonly lastStep = el("p", { role: "status" });
  private readonly choices = el("div", { className: "choices" });
  private readonly triggers = el("div");
  private readonly card = el("div", { className: "card" });
  private readonly everyAction = el("div");
  private readonly hint = el("div", { className: "hint", ariaLive: "polite" });
  private readonly turns = el("ol", { reversed: true, tabIndex: 0, ariaLabel: "Turns so far" });
  private readonly moves = el("div", { className: "moves", tabIndex: -1 });
  readonly element = el("div", { className: "board" });
  readonly history = el("section", { className: "history" }, el("h3", {}, "Turns"), this.turns);

  /** `tools` go beneath the main choices. */
  constructor(
    private readonly make: (move: Move) => void,
    ...tools: Child[]
  ) {
    const felt = [this.headline, this.table.element, this.lastStep, this.facts];
    fill(
      this.moves,
      el("div", { className: "felt" }, ...felt),
      this.choices,
      this.triggers,
      this.card,
      ...tools,
      this.hint,
      this.everyAction,
    );
    fill(this.element, this.scores, this.moves);
  }

  show(view: View, asked: Asked): void {
    const hadFocus = this.moves.contains(document.activeElement);
    const wasTyping = hadFocus && document.activeElement?.matches("input[type=text]");
    const { actions, left } = view.situation;
    this.offered = new Choices(asked === "action" ? actions : [], ({ index }) =>
      this.make({ action: index }),
    );
    const { plain, take } = this.offered;
    fill(this.scores, scoreboard(view));
    const keeps = plain.filter(keepsDice);
    this.headline.textContent = headline(view, keeps);
    this.lastStep.textContent = view.steps.slice(-1).map((step) => told(view, step))[0] ?? "";
    fill(this.facts, ...facts(view).map((fact) => el("li", {}, fact)));
    this.table.show(view, keeps);
    this.offerChoices();
    if (asked === "real dice") fill(this.choices, realDiceForm(view, this.make));
    if (asked === "throw") {
      const label = `Throw ${diceCount(left)}`;
      fill(
        this.choices,
        button(label, () => this.make({ throw: true }), { className: "big throw" }),
      );
    }
    this.choices.classList.toggle("waiting", !asked && view.situation.next !== "nobody");
    fill(this.triggers, ...this.offered.withTriggers());
    fill(this.card, ...card(view, plain, take));
    fill(this.everyAction, this.offered.all());
    fill(this.hint);
    fill(this.turns, ...turns(view));
    this.history.hidden = view.steps.length === 0;
    this.prefersTyping ||= !!wasTyping;
    // What had the focus is gone, unless it is a tool.
    if (hadFocus && (document.activeElement === this.moves || !this.hasFocus)) this.focus();
  }

  private get hasFocus(): boolean {
    return this.moves.contains(document.activeElement);
  }

  /** Says how strong the computer is, unless there is a step to tell of. */
  introduce(view: View, handicaps: (Handicap | null)[]): void {
    if (view.steps.length > 0) return;
    const forTwo = view.participants.length > 2 ? " for two" : "";
    const strength = ({ value }: Handicap) =>
      isARace(view)
        ? `wins about ${Math.round(100 * value)}% of games${forTwo} against the best play`
        : `scores about ${value.toFixed(1)} in a ${view.rounds ? "turn" : "game"}`;
    const sentence = (handicap: Handicap | null, seat: number) =>
      handicap ? [`${view.participants[seat].name} ${strength(handicap)}.`] : [];
    this.lastStep.textContent = handicaps.flatMap(sentence).join(" ");
  }

  showHint(view: View, hint: Hint): void {
    fill(this.hint, ...this.offered.hint(view, hint));
    const best = this.offered.ranked(hint).at(0);
    if (best && !best.triggers && keepsDice(best)) {
      this.table.pick(best.keep);
      this.offerChoices();
    }
    this.hint.scrollIntoView({ block: "nearest" });
  }

  /** Puts the focus where the next move starts. */
  focus(): void {
    const typed = this.prefersTyping ? this.choices.querySelector("input") : null;
    const first = this.moves.querySelector<HTMLElement>(
      ":is(.thrown, .choices, .actions, .card) button",
    );
    (typed ?? first ?? this.moves).focus({ preventScroll: true });
  }

  private offerChoices(): void {
    fill(this.choices, ...this.offered.main(this.table.picked));
  }
}
