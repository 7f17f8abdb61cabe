// The form that starts a match: who plays, with which dice, and for how long.

import type { Participant } from "../../js/match.js";
import { button, el, fill, select } from "../dom.js";
import { recall, remember } from "../storage.js";
import { has, readToml, wholeNumber } from "../toml.js";
import { GREEDY } from "./adviser-jobs.js";
import { LEVELS } from "./words.js";

export interface Wishes {
  participants: Participant[];
  rounds?: number;
  hasRealDice: boolean;
}

interface Seat {
  name: HTMLInputElement;
  strategy: HTMLSelectElement;
}

const STORED = "players.1";
const PLAYED_BY: [string, string][] = [
  ["", "A person"],
  ...Object.entries(LEVELS)
    .filter(([strategy]) => strategy !== GREEDY)
    .map(([strategy, name]): [string, string] => [strategy, `Computer, ${name}`]),
];

export class Setup {
  private seats: Seat[] = [];
  private readonly list = el("div", { className: "seats" });
  private readonly adder = button("Add a player", () => this.add({ name: "" }).name.focus());
  private readonly dice = select([
    ["", "Thrown by the page"],
    ["real", "Real ones, which we enter"],
  ]);
  private readonly rounds = el("input", {
    type: "text",
    inputMode: "numeric",
    autocomplete: "off",
  });
  private readonly roundsField = el("label", {}, "Rounds", this.rounds);
  readonly problem = el("div");
  readonly element: HTMLFormElement;

  constructor(start: (wishes: Wishes) => void) {
    const stored = recall<Partial<Wishes>>(STORED, "localStorage");
    const last = Array.isArray(stored?.participants) ? stored.participants : [];
    const usual = [{ name: "" }, { name: "", strategy: "medium" }];
    for (const participant of last.length > 0 ? last : usual) this.add(participant);
    this.dice.value = stored?.hasRealDice ? "real" : "";
    this.rounds.oninput = () => this.rounds.setCustomValidity("");
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const wishes = this.read();
      if (wishes) start(wishes);
    };
    this.element = el(
      "form",
      { className: "setup", onsubmit },
      el("p", {}, "Play these rules against the computer, or with friends at this screen."),
      el(
        "fieldset",
        {},
        el("legend", {}, "Players, in the order of their turns"),
        this.list,
        el("div", { className: "toolbar" }, this.adder),
      ),
      el("div", { className: "terms" }, el("label", {}, "Dice", this.dice), this.roundsField),
      this.problem,
      el(
        "div",
        { className: "choices" },
        el("button", { className: "big throw" }, "Start the game"),
      ),
    );
  }

  offer(text: string): void {
    const file = readToml(text);
    this.roundsField.hidden = has(file, "card");
    this.rounds.placeholder = has(file, "game") ? "To the goal" : "1";
    fill(this.problem);
  }

  /** Rounds that suited one game would turn the next one's race into another game. */
  forgetRounds(): void {
    this.rounds.value = "";
    this.rounds.setCustomValidity("");
  }

  private add(participant: Participant): Seat {
    const name = el("input", { type: "text", value: participant?.name ?? "", maxLength: 40 });
    const strategy = select(PLAYED_BY);
    strategy.value = participant?.strategy ?? "";
    strategy.onchange = () => this.suggestNames();
    this.seats.push({ name, strategy });
    this.draw();
    return { name, strategy };
  }

  private draw(): void {
    const row = (seat: Seat, place: number) => {
      seat.name.ariaLabel = `Name of player ${place + 1}`;
      seat.strategy.ariaLabel = `Player ${place + 1} is`;
      const remove = () => {
        this.seats.splice(place, 1);
        this.draw();
        this.adder.focus();
      };
      const disabled = this.seats.length === 1;
      const remover = button("×", remove, { ariaLabel: `Remove player ${place + 1}`, disabled });
      return [seat.name, seat.strategy, remover];
    };
    fill(this.list, ...this.seats.flatMap(row));
    this.suggestNames();
  }

  private suggestNames(): void {
    for (const seat of this.seats) {
      const alike = this.seats.filter((it) => !it.strategy.value === !seat.strategy.value);
      const number = alike.length > 1 ? ` ${alike.indexOf(seat) + 1}` : "";
      seat.name.placeholder = (seat.strategy.value ? "Computer" : "Player") + number;
    }
  }

  private read(): Wishes | undefined {
    const typed = this.roundsField.hidden ? "" : this.rounds.value.trim();
    const rounds = typed ? Number(wholeNumber(typed)) : undefined;
    if (rounds !== undefined && !(rounds >= 1)) {
      this.rounds.setCustomValidity("Give a whole number from 1, or leave this empty.");
      return void this.rounds.reportValidity();
    }
    const seated = (nameOf: (field: HTMLInputElement) => string) =>
      this.seats.map((it) => ({ name: nameOf(it.name), strategy: it.strategy.value || undefined }));
    const hasRealDice = this.dice.value === "real";
    remember(STORED, { participants: seated((field) => field.value), hasRealDice }, "localStorage");
    const participants = seated((field) => field.value.trim() || field.placeholder);
    return { participants, rounds, hasRealDice };
  }
}
