// All that advice depends on besides the roll, as far as the rules have it.

import { combosOf, nameOf } from "./combos.js";
import { DicePicker } from "./dice.js";
import { type Child, button, el, fill } from "./dom.js";
import type { Analysis } from "./jobs.js";
import { diceToPick, typedDice } from "./pieces.js";
import { recall, remember } from "./storage.js";
import { type Value, at, has, readToml, wholeNumber } from "./toml.js";

const LABELS = {
  total: "Turn total before this roll",
  rerolls: "Re-rolls made",
  held: "Set aside",
  hand: "Which dice, by place in the file",
  mine: "My score",
  theirs: "Opponent's score",
  seat: "My seat, 1 or 2",
};
const TO_WIN = "With both scores, the advice plays to win, and the game is solved first.";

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
  private boxes: Entry[] = [];
  private counters: Entry[] = [];

  constructor(private readonly onChange: () => void) {}

  /** Shows the inputs that these rules need. */
  ask(analysis: Analysis): void {
    this.analysis = analysis;
    const file = readToml(analysis.text);
    const needs = {
      total: has(file, "turn"),
      rerolls: has(file, "reroll"),
      held: analysis.pieces.held_matters || (at(file, "reroll", "hold") ?? "free") !== "free",
      hand: needsPlaces(file),
      mine: has(file, "game"),
      theirs: has(file, "game"),
      seat: at(file, "game", "final_round") === "equal",
    };
    this.asked = (Object.keys(needs) as typeof this.asked).filter((key) => needs[key]);
    const names = has(file, "card") ? combosOf(file).map(nameOf) : [];
    this.boxes = names.map((name) => ({ key: `box ${name}`, name, label: name }));
    this.counters = counterEntries(analysis, needs.theirs, needs.seat);

    const group = (entries: Omit<Entry, "name">[]) =>
      el(
        "div",
        { className: "situation" },
        ...entries.map((entry) => el("label", {}, entry.label, this.input(entry))),
      );
    const numbers = this.asked.filter((key) => key !== "held");
    const open = this.boxes.some(({ key }) => this.typed.get(key));
    const summary = el("summary", {}, "The points in the boxes that are filled, if any");
    const legend = el("legend", {}, "Counters, before this roll");
    fill(
      this.element,
      group(numbers.map((key) => ({ key, label: LABELS[key] }))),
      has(file, "game") && el("p", { className: "note" }, TO_WIN),
      ...(needs.held ? this.heldDice(analysis, Number(at(file, "dice"))) : []),
      this.counters.length > 0 && el("fieldset", {}, legend, group(this.counters)),
      this.boxes.length > 0 && el("details", { open }, summary, group(this.boxes)),
      this.asked.length + this.boxes.length + this.counters.length > 0 &&
        el(
          "p",
          {},
          button("Empty these fields", () => this.clear(), { className: "link" }),
        ),
    );
  }

  recall(game: string): void {
    this.key = `situation.${game}`;
    this.typed = new Map(recall<[string, string][]>(this.key, "localStorage"));
  }

  private clear(): void {
    this.typed.clear();
    remember(this.key, [], "localStorage");
    if (this.analysis) this.ask(this.analysis);
    this.onChange();
  }

  /** The dice that have left the hand, as typed. Under re-rolls, none ever do. */
  get setAside(): string {
    return this.asked.includes("held") && this.asked.includes("total") ? this.text("held") : "";
  }

  /** The keywords of `advise`, or a sentence on what cannot be read. */
  read(): { keywords: Record<string, unknown>; problem?: string } {
    let problem;
    const number = (label: string, key: string) => {
      const digits = wholeNumber(this.text(key));
      if (!digits) problem = `“${label}” must be a whole number.`;
      return Number(digits);
    };
    const value = (key: keyof typeof LABELS) => {
      if (key === "held") return this.text(key);
      return key === "hand" ? typedDice(this.text(key)).join() : number(LABELS[key], key);
    };
    const { mine, theirs, seat, ...others } = Object.fromEntries(
      this.asked.filter((key) => this.text(key)).map((key) => [key, value(key)]),
    );
    const keywords: Record<string, unknown> = others;
    if (mine !== undefined && theirs !== undefined) {
      keywords.scores = [mine, theirs];
      if (seat !== undefined) keywords.seat = seat;
    }
    for (const [keyword, entries] of Object.entries({ card: this.boxes, counter: this.counters })) {
      const given = entries.filter(({ key }) => this.text(key));
      const numbers = given.map(({ key, name, label }) => [name, number(label, key)]);
      if (given.length > 0) keywords[keyword] = Object.fromEntries(numbers);
    }
    return { keywords, problem };
  }

  private text(key: string): string {
    return this.typed.get(key)?.trim() ?? "";
  }

  /** They can be typed or picked, and each way shows what the other did. */
  private heldDice({ faces, pieces }: Analysis, most: number): Child[] {
    const offered = diceToPick(faces, pieces);
    const input = this.input({ key: "held", placeholder: `Such as ${offered[0]}` });
    const picker = new DicePicker((dice) => this.store("held", (input.value = dice.join(" "))));
    const follow = () => picker.show(typedDice(input.value).filter((die) => offered.includes(die)));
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
    input.oninput = () => this.store(key, input.value);
    return input;
  }

  private store(key: string, text: string): void {
    remember(this.key, [...this.typed.set(key, text)], "localStorage");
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
