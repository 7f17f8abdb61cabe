// All that advice depends on besides the roll, as far as the rules have it.

import { combosOf, nameOf } from "./combos.js";
import { button, el, fill } from "./dom.js";
import { recall, remember } from "./storage.js";
import { at, has, readToml, wholeNumber } from "./toml.js";

const LABELS = {
  total: "Turn total before this roll",
  rerolls: "Re-rolls made",
  held: "Set aside",
  hand: "Which dice, by place in the file",
  mine: "My score",
  theirs: "Opponent's score",
};
const TO_WIN = "With both scores, the advice plays to win, and the game is solved first.";

export class Situation {
  readonly element = el("div");
  /** What was typed, by the key of each input. That of a box is `box` and its name. */
  private typed = new Map<string, string>();
  /** What that is stored under. Each game has its own, so that a look at another loses nothing. */
  private key = "";
  private text = "";
  private asked: (keyof typeof LABELS)[] = [];
  private boxes: string[] = [];

  constructor(private readonly onChange: () => void) {}

  /** Shows the inputs that these rules need. */
  ask(text: string): void {
    this.text = text;
    const file = readToml(text);
    const holds = text.includes("held(") || (at(file, "reroll", "hold") ?? "free") !== "free";
    const needs = {
      total: has(file, "turn"),
      rerolls: has(file, "reroll"),
      held: holds,
      hand: has(file, "die"),
      mine: has(file, "game"),
      theirs: has(file, "game"),
    };
    this.asked = (Object.keys(needs) as typeof this.asked).filter((key) => needs[key]);
    this.boxes = has(file, "card") ? combosOf(file).map(nameOf) : [];

    const group = (inputs: HTMLElement[]) => el("div", { className: "situation" }, ...inputs);
    const boxes = this.boxes.map((name) => this.input(`box ${name}`, name));
    const open = this.boxes.some((name) => this.typed.get(`box ${name}`));
    const summary = el("summary", {}, "The points in the boxes that are filled, if any");
    fill(
      this.element,
      group(this.asked.map((key) => this.input(key, LABELS[key]))),
      has(file, "game") && el("p", { className: "note" }, TO_WIN),
      boxes.length > 0 && el("details", { open }, summary, group(boxes)),
      this.asked.length + boxes.length > 0 &&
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
    this.ask(this.text);
    this.onChange();
  }

  /** The keywords of `advise`, or a sentence on what cannot be read. */
  read(): { keywords: Record<string, unknown>; problem?: string } {
    let problem;
    const number = (label: string, text: string) => {
      if (!wholeNumber(text)) problem = `“${label}” must be a whole number.`;
      return Number(wholeNumber(text));
    };
    const text = (key: string) => this.typed.get(key)?.trim() ?? "";
    const value = (key: keyof typeof LABELS) =>
      key === "held"
        ? text(key)
        : key === "hand"
          ? text(key).replace(/[\s,]+/g, ",")
          : number(LABELS[key], text(key));
    const { mine, theirs, ...others } = Object.fromEntries(
      this.asked.filter(text).map((key) => [key, value(key)]),
    );
    const keywords: Record<string, unknown> = others;
    if (mine !== undefined && theirs !== undefined) keywords.scores = [mine, theirs];
    const filled = this.boxes.filter((name) => text(`box ${name}`));
    if (filled.length > 0)
      keywords.card = Object.fromEntries(
        filled.map((name) => [name, number(name, text(`box ${name}`))]),
      );
    return { keywords, problem };
  }

  private input(key: string, label: string): HTMLElement {
    const input = el("input", {
      type: "text",
      autocomplete: "off",
      value: this.typed.get(key) ?? "",
    });
    input.oninput = () => {
      remember(this.key, [...this.typed.set(key, input.value)], "localStorage");
      this.onChange();
    };
    return el("label", {}, label, input);
  }
}
