// All that advice depends on besides the roll, as far as the rules have it.

import { Aim, MOST_OPPONENTS } from "./aim.js";
import { DicePicker } from "./dice.js";
import { type Child, button, el, fill } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { diceToPick, keyboardFor, typedDice } from "./pieces.js";
import { recall, remember } from "./storage.js";
import { type Value, at, has, readToml, wholeNumber } from "./toml.js";

const LABELS = {
  total: "Turn total before this roll",
  rerolls: "Re-rolls made",
  held: "Set aside",
  hand: "Which dice, by place in the file",
};
const TO_WIN = "With every score, the advice plays to win, and the game is solved first.";
const SOME_SCORES = "Give every player's score, or remove an opponent.";

/** An input for a number that goes into a keyword's map, under a name. */
interface Entry {
  /** What its text is stored under. */
  key: string;
  name: string;
  label: string;
  placeholder?: string;
}

export class Situation {
  readonly element = el("div");
  /** What was typed, by the key of each input. */
  private typed = new Map<string, string>();
  /** What that is stored under. Each game has its own, so that a look at another loses nothing. */
  private key = "";
  private analysis?: Analysis;
  private asked: (keyof typeof LABELS)[] = [];
  private counters: Entry[] = [];
  private file?: Value;
  private readonly aim = new Aim((isNewAim) => (isNewAim ? this.redraw() : this.onChange()));
  private readonly adder = button("Add an opponent", () => this.addOpponent());
  private readonly fractions = el("input", {
    type: "checkbox",
    onchange: () => this.store("fractions", this.fractions.checked ? "yes" : ""),
  });
  private readonly fractionsField = el("label", {}, this.fractions, "Exact fractions");

  constructor(private readonly onChange: () => void) {}

  /** Shows the inputs that these rules need. */
  ask(analysis: Analysis): void {
    this.analysis = analysis;
    const file = (this.file = readToml(analysis.text));
    this.aim.ask({ pieces: analysis.pieces, file });
    const needs = {
      total: has(file, "turn"),
      rerolls: has(file, "reroll"),
      held: analysis.pieces.held_matters || (at(file, "reroll", "hold") ?? "free") !== "free",
      hand: needsPlaces(file),
    };
    this.asked = (Object.keys(needs) as typeof this.asked).filter((key) => needs[key]);
    const hasOpponent = this.isARace || this.aim.chosen === "win";
    this.counters = counterEntries(analysis, hasOpponent, this.seat !== undefined);

    const numbers = this.asked.filter((key) => key !== "held");
    const legend = el("legend", {}, "Counters, before this roll");
    const isEmpty = this.asked.length + this.counters.length === 0 && !hasOpponent;
    this.fractions.checked = this.text("fractions") !== "";
    this.fractionsField.hidden = !this.canBeExact;
    fill(
      this.element,
      this.group(numbers.map((key) => ({ key, label: LABELS[key] }))),
      ...(needs.held ? this.heldDice(analysis, Number(at(file, "dice"))) : []),
      this.aim.element,
      this.isARace && this.scores(),
      this.counters.length > 0 && el("fieldset", {}, legend, this.group(this.counters)),
      (!isEmpty || has(file, "card")) &&
        el(
          "p",
          { className: "toolbar" },
          this.fractionsField,
          el(
            "span",
            {},
            button("Empty these fields", () => this.clear(), { className: "link" }),
          ),
        ),
    );
  }

  recall(game: string): void {
    this.key = `situation.${game}`;
    this.typed = new Map(recall<[string, string][]>(this.key, "localStorage"));
    this.aim.recall(game);
  }

  private clear(): void {
    this.typed.clear();
    this.aim.clear();
    this.redraw();
    this.element.querySelector<HTMLElement>(".link")?.focus();
  }

  private redraw(): void {
    remember(this.key, [...this.typed], "localStorage");
    if (this.analysis) this.ask(this.analysis);
    this.onChange();
  }

  /** Whether there is advice before the first throw. */
  get needsNoRoll(): boolean {
    return this.aim.chosen !== "mean";
  }

  get boxesToSolve(): number {
    return this.aim.boxesToSolve;
  }

  private get isARace(): boolean {
    return has(this.file, "game") && this.aim.chosen !== "box";
  }

  /** Fractions are of one turn of re-rolls, and never of a whole game. */
  private get canBeExact(): boolean {
    if (this.aim.chosen === "box") return true;
    const isToWin = this.isARace && this.players.every(({ score }) => this.text(score.key));
    return has(this.file, "reroll") && !has(this.file, "card") && !isToWin;
  }

  /** The inputs of each player of a race, with the visitor's first. */
  private get players(): Record<"score" | "busts", Pick<Entry, "key" | "label">>[] {
    const opponents = Math.min(Number(this.text("opponents")) || 1, MOST_OPPONENTS);
    return Array.from({ length: opponents + 1 }, (_, place) => {
      const whose = place === 0 ? "My" : opponents > 1 ? `Opponent ${place}'s` : "Opponent's";
      return {
        score: { key: ["mine", "theirs"][place] ?? `theirs ${place}`, label: `${whose} score` },
        busts: { key: `busts ${place}`, label: `${whose} busts in a row` },
      };
    });
  }

  private get seat(): Pick<Entry, "key" | "label"> | undefined {
    if (!this.isARace || at(this.file, "game", "final_round") !== "equal") return undefined;
    const { length } = this.players;
    return { key: "seat", label: `My seat, 1 ${length > 2 ? "to" : "or"} ${length}` };
  }

  private scores(): HTMLElement {
    const { players, seat } = this;
    const hasBusts = has(this.file, "turn", "penalty");
    const rows = players.map(({ score, busts }, place) => {
      const row = this.group(hasBusts ? [score, busts] : [score]);
      const words = { className: "remove", ariaLabel: `Remove opponent ${place}`, title: "Remove" };
      if (place > 0 && players.length > 2)
        row.append(button("×", () => this.removeOpponent(place), words));
      return row;
    });
    this.adder.hidden = players.length > MOST_OPPONENTS;
    const order = players.length > 2 ? " Opponents are in the order in which they follow you." : "";
    return el(
      "fieldset",
      {},
      el("legend", {}, "The race"),
      el("div", { className: "players" }, ...rows, seat && this.group([seat])),
      el(
        "div",
        { className: "toolbar" },
        this.adder,
        el("span", { className: "note" }, TO_WIN + order),
      ),
    );
  }

  private addOpponent(): void {
    const place = this.players.length;
    this.typed.set("opponents", String(place));
    this.redraw();
    this.element.querySelector(".players")?.children[place].querySelector("input")?.focus();
  }

  /** Those who follow move up. */
  private removeOpponent(place: number): void {
    const { players } = this;
    for (; place < players.length; place++) {
      for (const part of ["score", "busts"] as const) {
        const next = players.at(place + 1);
        this.typed.set(players[place][part].key, next ? this.text(next[part].key) : "");
      }
    }
    this.typed.set("opponents", String(players.length - 2));
    this.redraw();
    this.adder.focus();
  }

  private group(entries: Omit<Entry, "name">[]): HTMLElement {
    const fields = entries.map((entry) => el("label", {}, entry.label, this.input(entry)));
    return el("div", { className: "situation" }, ...fields);
  }

  /** The dice that have left the hand, as typed. Under re-rolls, none ever do. */
  get setAside(): string {
    return this.asked.includes("held") && this.asked.includes("total") ? this.text("held") : "";
  }

  /** The keywords of `advise`, or a sentence on what cannot be read. */
  read(hasRoll: boolean): { keywords: Record<string, unknown>; problem?: string } {
    const aim = this.aim.read();
    let { problem } = aim;
    const number = (label: string, key: string) => {
      const digits = wholeNumber(this.text(key));
      if (!digits) problem = `“${label}” must be a whole number.`;
      return Number(digits);
    };
    const value = (key: keyof typeof LABELS) => {
      if (key === "held") return this.text(key);
      return key === "hand" ? typedDice(this.text(key)).join() : number(LABELS[key], key);
    };
    // Before the first throw, nothing has happened in the turn.
    const ofTheTurn = this.asked.filter((key) => hasRoll && this.text(key));
    const keywords = {
      ...Object.fromEntries(ofTheTurn.map((key) => [key, value(key)])),
      ...aim.keywords,
    };
    const { players, seat } = this;
    const isGiven = ({ key }: Pick<Entry, "key">) => this.isARace && this.text(key) !== "";
    const numberIn = (it: Pick<Entry, "key" | "label">) =>
      isGiven(it) ? number(it.label, it.key) : 0;
    const scores = players.map(({ score }) => numberIn(score));
    const isToWin = players.every(({ score }) => isGiven(score));
    if (isToWin) {
      keywords.scores = scores;
      if (seat && isGiven(seat)) keywords.seat = numberIn(seat);
    } else if (players.length > 2 && players.some(({ score }) => isGiven(score))) {
      problem ??= SOME_SCORES;
    }
    const busts = players.slice(0, isToWin ? undefined : 1).map((it) => it.busts);
    if (has(this.file, "turn", "penalty") && busts.some(isGiven))
      keywords.busts = busts.map(numberIn);
    const given = this.counters.filter(({ key }) => this.text(key));
    const counters = given.map(({ key, name, label }) => [name, number(label, key)]);
    if (given.length > 0) keywords.counter = Object.fromEntries(counters);
    if (this.canBeExact && this.text("fractions")) keywords.fractions = true;
    return { keywords, problem };
  }

  private text(key: string): string {
    return this.typed.get(key)?.trim() ?? "";
  }

  /** They can be typed or picked, and each way shows what the other did. */
  private heldDice({ faces, pieces }: Analysis, most: number): Child[] {
    const offered = diceToPick(faces, pieces);
    const input = this.input({ key: "held", placeholder: `Such as ${offered[0]}` });
    input.inputMode = keyboardFor(offered);
    const picker = new DicePicker((dice) => this.store("held", (input.value = dice.join(" "))));
    const follow = () =>
      picker.show(typedDice(input.value, offered).filter((die) => offered.includes(die)));
    picker.offer(offered, most);
    input.addEventListener("input", follow);
    follow();
    const summary = el("summary", {}, "Pick those dice");
    return [
      el("div", { className: "situation held" }, el("label", {}, LABELS.held, input)),
      el("details", { className: "held" }, summary, picker.faces, picker.tray),
    ];
  }

  private input({ key, placeholder = "" }: Pick<Entry, "key" | "placeholder">): HTMLInputElement {
    const value = this.typed.get(key) ?? "";
    const input = el("input", { type: "text", autocomplete: "off", placeholder, value });
    // A phone's pad of digits has no minus for a score below 0, and nothing to part places with.
    const isScore = this.players.some(({ score }) => score.key === key);
    const needsMore = key === "hand" || (isScore && Number(at(this.file, "game", "floor")) < 0);
    Object.assign(input, { inputMode: needsMore ? "text" : "numeric", autocapitalize: "off" });
    input.oninput = () => this.store(key, input.value);
    return input;
  }

  private store(key: string, text: string): void {
    remember(this.key, [...this.typed.set(key, text)], "localStorage");
    this.fractionsField.hidden = !this.canBeExact;
    this.onChange();
  }
}

/** The dice of a bag go by their kinds, and one `[[die]]` may be the whole hand. */
function needsPlaces(file: Value | undefined): boolean {
  const areAlike = at(file, "die", 0, "count") === at(file, "dice");
  return has(file, "die") && !areAlike && !has(file, "turn", "draw");
}

/** An empty input stands for the counter's start, which it shows unless that depends on the seat. */
function counterEntries({ pieces }: Analysis, hasOpponent: boolean, asksSeat: boolean): Entry[] {
  const entry = (side: 0 | 1, { name, most, starts }: Analysis["pieces"]["counters"][number]) => {
    const [prefix, whose] = side === 0 ? ["", ""] : ["their_", "Opponent's "];
    return {
      key: `counter ${prefix}${name}`,
      name: prefix + name,
      label: `${whose}${name}, 0 to ${most}`,
      placeholder: asksSeat && starts.length > 1 ? "" : String(starts[side] ?? starts[0]),
    };
  };
  const theirs = pieces.counters.filter((counter) => hasOpponent && counter.lasts_the_game);
  return [
    ...pieces.counters.map((counter) => entry(0, counter)),
    ...theirs.map((counter) => entry(1, counter)),
  ];
}
