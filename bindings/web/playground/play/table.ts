// The dice on the table, which a player picks to keep.

import type { LegalAction } from "../../js/results.js";
import { die, spoken } from "../dice.js";
import { button, el, fill, find } from "../dom.js";
import { splitDie, typedDice } from "../pieces.js";
import type { View } from "./referee-jobs.js";
import { keepsDiffer } from "./words.js";

const faceOf = (typed: string) => splitDie(typed)[1];

/** Whether two lists have the same faces, in any order and whatever their kinds. */
export const areAlike = (some: string[], others: string[]) =>
  some.map(faceOf).sort().join(" ") === others.map(faceOf).sort().join(" ");

/** The dice of the last throw, which stay in view once the turn has moved on. */
function lastThrow({ steps, situation }: View): { dice: string[]; lying: number } {
  const place = steps.findLastIndex((step) => step.roll !== undefined);
  const before = steps[place - 1]?.action;
  const lying = before?.action === "reroll" ? typedDice(before.keep) : [];
  const dice = [...lying, ...typedDice(steps[place]?.roll ?? "")];
  const shown = typedDice(situation.roll);
  // A trigger may have turned some since.
  if (situation.next === "player" && !areAlike(dice, shown)) return { dice: shown, lying: 0 };
  return { dice, lying: lying.length };
}

export class Table {
  readonly element = el("div", { className: "thrown", role: "group", ariaLabel: "The dice" });
  private dice: string[] = [];
  private places = new Set<number>();
  private stepsShown = 0;

  constructor(private readonly onPick: () => void) {}

  get picked(): string[] {
    return this.dice.filter((_, place) => this.places.has(place));
  }

  /** `keeps` are the actions among which a person picks by their dice. */
  show(view: View, keeps: LegalAction[]): void {
    const { dice, lying } = lastThrow(view);
    const last = view.steps.at(-1);
    const hasLanded = last?.roll !== undefined && view.steps.length === this.stepsShown + 1;
    const hasChoice = keepsDiffer(keeps);
    [this.dice, this.stepsShown] = [dice, view.steps.length];
    const draw = (typed: string, place: number) => {
      const drawn = hasChoice
        ? button(die(typed), () => this.toggle(place), { ariaLabel: spoken(typed) })
        : el("span", { role: "img", ariaLabel: spoken(typed) }, die(typed));
      drawn.classList.toggle("landed", hasLanded && place >= lying);
      // A kind that is named after a colour gets an edge of it.
      const [kind] = splitDie(typed);
      if (CSS.supports("color", kind)) find("i", drawn).style.border = `0.3em solid ${kind}`;
      return drawn;
    };
    const blank = () => el("i", { className: "unthrown" });
    const blanks = Array.from({ length: dice.length > 0 ? 0 : view.situation.left }, blank);
    fill(this.element, ...dice.map(draw), ...blanks);
    this.element.classList.toggle("spent", view.situation.next !== "player" && !!last?.ends_turn);

    // Dice that were held stay held. Otherwise the first keep is the one of most points.
    if (hasChoice && keeps[0].action === "reroll") this.pick(dice.slice(0, lying).join(" "));
    else if (keeps.length > 0) this.pick(keeps[0].keep);
    else this.pick(view.situation.next === "player" ? "" : (last?.action?.keep ?? ""));
  }

  pick(keep: string): void {
    this.places = new Set();
    for (const face of typedDice(keep).map(faceOf)) {
      const isFree = (typed: string, place: number) =>
        faceOf(typed) === face && !this.places.has(place);
      this.places.add(this.dice.findIndex(isFree));
    }
    this.mark();
  }

  private toggle(place: number): void {
    if (!this.places.delete(place)) this.places.add(place);
    this.mark();
    this.onPick();
  }

  private mark(): void {
    [...this.element.children].forEach((drawn, place) => {
      drawn.classList.toggle("kept", this.places.has(place));
      if (drawn.matches("button")) drawn.ariaPressed = String(this.places.has(place));
    });
  }
}
