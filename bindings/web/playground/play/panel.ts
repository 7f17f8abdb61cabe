// "Play": the form for a new match, or the match that is kept for the game that is open.

import { seedOf } from "../../js/match.js";
import { button, el, fill, notify } from "../dom.js";
import { explain, sentences } from "../problems.js";
import { Solver } from "../solver.js";
import { recall, remember } from "../storage.js";
import { Adviser } from "./adviser.js";
import type { View } from "./referee-jobs.js";
import { Setup, type Wishes } from "./setup.js";
import { Sitting } from "./sitting.js";
import { grouped } from "./words.js";

/** The number is the format of `Stored`. The saved match within it has a format of its own. */
const PREFIX = "match.1.";
const OTHER_RULES = "The rules have changed. This game keeps those that it began with.";
const UNSTORED = "This browser will not store the game, so a reload would end it.";

interface Stored {
  saved: string;
  hasRealDice: boolean;
}

export class PlayPanel {
  private game = "";
  private text = "";
  /** Whether the stored match of this game has been looked for. */
  private isRecalled = false;
  private isSettingUp = false;
  private sitting?: Sitting;
  /** Those that the browser would not store, by game. */
  private readonly unstored = new Map<string, Stored>();
  private readonly workers = { referee: new Solver(), adviser: new Adviser() };
  private readonly setup = new Setup((wishes) => this.start(wishes));
  private readonly title = el("h2");
  private readonly switcher = button("", () => this.setUp(!this.isSettingUp));
  private readonly otherRules = el("p", { className: "box" }, OTHER_RULES);
  private readonly place = el("div");

  constructor(private readonly panel: HTMLElement) {
    const bar = el("div", { className: "toolbar heading" }, this.title, this.switcher);
    fill(panel, bar, this.otherRules, this.setup.element, this.workers.referee.element, this.place);
    // Another tab may have played on.
    addEventListener("focus", () => {
      if (!this.sitting || (this.stored ?? this.sitting.view).saved === this.sitting.view.saved)
        return;
      this.close();
      if (!panel.hidden) this.show(this.text);
    });
  }

  /** Each preset has a match of its own, and so have all rules that started from none. */
  recall(game: string): void {
    if (game === this.game) return;
    this.game = game;
    this.setup.forgetRounds();
    this.workers.adviser.cancel();
    this.close();
  }

  show(text: string): void {
    if (text !== this.text) this.setup.offer(text);
    this.text = text;
    if (!this.isRecalled) this.resume();
    this.draw();
  }

  private get stored(): Stored | undefined {
    const stored =
      this.unstored.get(this.game) ?? recall<Stored>(PREFIX + this.game, "localStorage");
    return typeof stored?.saved === "string" ? stored : undefined;
  }

  private close(): void {
    this.sitting?.close();
    this.workers.referee.abandon();
    [this.sitting, this.isRecalled] = [undefined, false];
    fill(this.place);
  }

  private draw(): void {
    const view = this.isSettingUp ? undefined : this.sitting?.view;
    const goal = view?.situation.goal;
    this.title.textContent = view
      ? view.rules.name + (goal ? ` to ${grouped(goal)}` : "")
      : "A new game";
    this.title.hidden = !view && !this.isSettingUp;
    this.switcher.textContent = view ? "New game" : "Back to the game";
    this.switcher.hidden = !this.sitting;
    this.otherRules.hidden = !view || view.text === this.text;
    this.setup.element.hidden = !this.isSettingUp;
    this.place.hidden = !view;
  }

  private setUp(isWanted: boolean): void {
    this.isSettingUp = isWanted;
    this.draw();
  }

  private async resume(): Promise<void> {
    const { stored } = this;
    [this.isRecalled, this.isSettingUp] = [true, !stored];
    if (!stored) return;
    const { result, failure } = await this.workers.referee.run("step", { saved: stored.saved });
    if (result?.participants.length) return this.seat(result, stored.hasRealDice);
    const why = failure ? ` ${sentences(failure.message)}` : "";
    const problem = `The game that was in progress was not opened.${why}`;
    fill(this.setup.problem, el("p", { className: "box problem", role: "alert" }, problem));
    this.setUp(true);
  }

  private async start({ hasRealDice, ...terms }: Wishes): Promise<void> {
    const { text, sitting: earlier } = this;
    // The earlier match rests meanwhile, as the referee does one job at a time.
    earlier?.close();
    const seed = Number(seedOf(undefined));
    const { result, failure } = await this.workers.referee.run("start", { ...terms, text, seed });
    fill(this.setup.problem, failure && explain(failure, text, (file) => `play ${file}`));
    if (!result) return void (earlier && this.seat(earlier.view, earlier.hasRealDice, true));
    if (earlier?.view.text !== text) this.workers.adviser.cancel();
    this.seat(result, hasRealDice);
    this.store();
    this.sitting?.focus();
    this.panel.scrollIntoView({ block: "nearest" });
  }

  private seat(view: View, hasRealDice: boolean, isSettingUp = false): void {
    this.sitting = new Sitting(view, hasRealDice, this.workers, () => this.store());
    fill(this.place, this.sitting.element);
    this.setUp(isSettingUp);
  }

  private store(): void {
    if (!this.sitting) return;
    const stored = { saved: this.sitting.view.saved, hasRealDice: this.sitting.hasRealDice };
    if (remember(PREFIX + this.game, stored, "localStorage"))
      return void this.unstored.delete(this.game);
    if (this.unstored.size === 0) notify(UNSTORED);
    this.unstored.set(this.game, stored);
  }
}
