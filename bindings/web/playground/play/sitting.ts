// One match at this screen: who is asked for each step, and what their answers do.

import type { Failure } from "../../js/errors.js";
import { type Child, button, download, el, fill, isUndoKey } from "../dom.js";
import { explain, sentences, withCode } from "../problems.js";
import { showSections } from "../sections.js";
import type { Solver } from "../solver.js";
import { recall, remember } from "../storage.js";
import { FOR_POINTS, GREEDY } from "./adviser-jobs.js";
import type { Adviser } from "./adviser.js";
import { type Asked, Board } from "./board.js";
import type { Move, View } from "./referee-jobs.js";
import { isARace, moverOf } from "./words.js";

/** How long each of the computer's steps stays in view. The end of a turn stays twice as long. */
const MILLISECONDS_A_STEP = 900;
const MATCH_FILE = "match.json";

export interface Workers {
  referee: Solver;
  adviser: Adviser;
}

const alert = (text: string, ...more: Child[]) =>
  el("p", { className: "box problem", role: "alert" }, el("span", {}, ...withCode(text)), ...more);

export class Sitting {
  private isClosed = false;
  /** Whether the referee has a move, until which no other is taken. */
  private isMoving = false;
  private readonly problem = el("div");
  private readonly review = el("section", { className: "review" });
  private readonly hintButton = button("Hint", () => this.hint());
  private readonly undoButton = button("Undo", () => this.undo());
  private readonly quick = el("input", {
    type: "checkbox",
    checked: recall("quick", "localStorage") === true,
    onchange: () => remember("quick", this.quick.checked, "localStorage"),
  });
  private readonly board: Board;
  readonly element = el("div", { className: "sitting" });

  constructor(
    public view: View,
    readonly hasRealDice: boolean,
    private readonly workers: Workers,
    private readonly onChange: () => void,
  ) {
    const hasComputer = view.participants.some((it) => it.strategy);
    const tools = el(
      "div",
      { className: "toolbar tools" },
      this.hintButton,
      this.undoButton,
      hasComputer && el("label", {}, this.quick, " Quick computer"),
    );
    const { progress } = workers.adviser;
    this.board = new Board((move) => this.make(move), this.problem, tools, progress);
    fill(this.element, this.board.element, this.review, this.board.history);
    this.element.classList.toggle("pips", view.rules.hasPips);
    this.element.onkeydown = (event) => {
      if (!isUndoKey(event)) return;
      // Or else the key would take back a change to the rules.
      event.stopPropagation();
      this.undo();
    };
    if (hasComputer && view.situation.next !== "nobody") this.prepare();
    this.show(view);
  }

  focus(): void {
    this.board.focus();
  }

  close(): void {
    this.isClosed = true;
  }

  private isAt(view: View): boolean {
    return !this.isClosed && view === this.view;
  }

  private get asked(): Asked {
    const { situation, steps } = this.view;
    if (situation.next === "nobody" || moverOf(this.view).strategy) return undefined;
    if (situation.next === "player") return "action";
    if (this.hasRealDice) return "real dice";
    // To choose a throw is to throw.
    return steps.at(-1)?.action && !steps.at(-1)?.ends_turn ? undefined : "throw";
  }

  /** The place of the last step that a person chose or typed, or -1. */
  private get lastChosen(): number {
    const { steps, participants } = this.view;
    return steps.findLastIndex(
      ({ mover, action }) => !participants[mover].strategy && (action || this.hasRealDice),
    );
  }

  private show(view: View): void {
    this.view = view;
    const { asked } = this;
    this.element.dataset.asked = view.situation.next === "nobody" ? "over" : (asked ?? "");
    this.element.dataset.steps = String(view.steps.length);
    // A button that is disabled would lose the focus.
    this.hintButton.ariaDisabled = String(!asked);
    this.undoButton.ariaDisabled = String(this.lastChosen < 0);
    if (this.problem.contains(document.activeElement)) this.board.focus();
    fill(this.problem);
    showSections(this.review, "");
    this.board.show(view, asked);
    if (view.situation.next === "nobody") this.showReview();
    else if (!asked) this.playOn();
  }

  private async make(move: Move): Promise<void> {
    if (this.isMoving) return;
    const { view } = this;
    this.isMoving = true;
    const { result, failure } = await this.workers.referee.run("step", { saved: view.saved, move });
    this.isMoving = false;
    if (this.isClosed) return;
    if (result) {
      this.show(result);
      this.onChange();
    } else {
      const again = !this.asked && button("Try again", () => this.show(view));
      fill(this.problem, alert(sentences(failure?.message ?? "the move was cancelled"), again));
    }
  }

  /** Solves the game while a person has the first turn. */
  private async prepare(): Promise<void> {
    const { result } = await this.workers.adviser.run("prepare", { saved: this.view.saved });
    if (result) this.board.introduce(this.view, result);
  }

  /** Takes a step for which nobody is asked. */
  private async playOn(): Promise<void> {
    const { view } = this;
    const { strategy } = moverOf(view);
    const beats = view.steps.at(-1)?.ends_turn ? 2 : 1;
    const wait = strategy && !this.quick.checked ? beats * MILLISECONDS_A_STEP : 0;
    const pause = new Promise((resume) => setTimeout(resume, wait));
    let move: Move = { throw: true };
    if (strategy && view.situation.next === "player") {
      const chosen = await this.workers.adviser.run("choose", { saved: view.saved, strategy });
      if (chosen.result === undefined) return void (this.isAt(view) && this.stall(chosen.failure));
      move = { action: chosen.result };
    }
    await pause;
    if (this.isAt(view)) this.make(move);
  }

  /** The computer cannot move. */
  private stall(failure?: Failure): void {
    const { view } = this;
    const strategy = view.situation.cards ? GREEDY : FOR_POINTS;
    const participants = view.participants.map((it) => (it.strategy ? { ...it, strategy } : it));
    const simpler =
      (isARace(view) || strategy === GREEDY) &&
      moverOf(view).strategy !== strategy &&
      button("Let it play each turn for points", () => this.make({ participants }));
    const again = () => {
      this.prepare();
      this.show(view);
    };
    fill(
      this.problem,
      this.explain(failure, "The computer needs the game solved.", again, simpler),
    );
  }

  private explain(failure: Failure | undefined, need: string, again: () => void, other?: Child) {
    if (!failure) return alert(`${need} That was cancelled.`, button("Work it out", again), other);
    return explain(failure, this.view.text, (file) => `play ${file}`, other);
  }

  private undo(): void {
    if (this.lastChosen >= 0) this.make({ undo: this.view.steps.length - this.lastChosen });
  }

  private async hint(): Promise<void> {
    const { view } = this;
    if (!this.asked) return;
    fill(this.problem);
    const { result, failure } = await this.workers.adviser.run("hint", { saved: view.saved });
    if (!this.isAt(view)) return;
    if (result) return this.board.showHint(view, result);
    fill(
      this.problem,
      this.explain(failure, "A hint needs the game solved.", () => this.hint()),
    );
  }

  private async showReview(): Promise<void> {
    const { view } = this;
    const title = el("h2", {}, "The review");
    const save = button(MATCH_FILE, () => download(MATCH_FILE, view.saved));
    fill(this.review, title);
    const { result, failure } = await this.workers.adviser.run("review", { saved: view.saved });
    if (!this.isAt(view)) return;
    if (result) {
      const { "Luck and skill": luck, Mistakes: mistakes, Dice: dice } = result.sections;
      showSections(this.review, [luck, mistakes, dice].join(""), {
        download: (name) => download(name, result.files[name]),
      });
      this.review.prepend(title);
    } else {
      const again = () => this.showReview();
      this.review.append(this.explain(failure, "The review needs the game solved.", again));
    }
    const tables = Object.entries(result?.files ?? {}).map(([name, text]) =>
      button(name, () => download(name, text)),
    );
    this.review.append(
      el("h3", {}, "Download"),
      el("div", { className: "toolbar" }, save, ...tables),
    );
  }
}
