// One player's card, which is filled in by tapping.

import { type Child, button, el, fill, select } from "./dom.js";
import type { Pieces } from "./pieces.js";
import { grouped } from "./play/words.js";
import { type Value, at, has, wholeNumber } from "./toml.js";

/** A card as it is stored. It may have boxes that the rules have since lost. */
export interface Written {
  boxes: [name: string, points: number][];
  repeats: number;
}

export interface CardRules {
  pieces: Pieces;
  file?: Value;
}

/** A box that can hold more numbers than this has its points typed. */
const MOST_BUTTONS = 60;

export const blankCard = (): Written => ({ boxes: [], repeats: 0 });

/** The part of a card that these rules allow. */
export function readCard({ boxes, repeats }: Written, { pieces }: CardRules): Written {
  const points = new Map(boxes);
  const gap = pieces.in_order ? pieces.boxes.findIndex((name) => !points.has(name)) : -1;
  const names = gap < 0 ? pieces.boxes : pieces.boxes.slice(0, gap);
  const filled = names.filter((name) => points.has(name));
  const card = { boxes: filled.map((name): [string, number] => [name, points.get(name)!]) };
  return { ...card, repeats: Math.min(repeats, mostRepeats(card, pieces)) };
}

/** A repeat pays only once its box has scored, and then fills another. */
function mostRepeats({ boxes }: Pick<Written, "boxes">, { repeat_box }: Pieces): number {
  return boxes.some(([name, points]) => name === repeat_box && points > 0) ? boxes.length - 1 : 0;
}

/** What a card has scored. A bonus that is a formula is left out, and the words say so. */
function totalInWords({ boxes, repeats }: Written, { file }: CardRules): string {
  const number = (...path: string[]) => {
    const value = at(file, "card", ...path) ?? 0;
    return Number(at(file, "params", String(value)) ?? value);
  };
  const sum = (some: typeof boxes) => some.reduce((sum, [, points]) => sum + points, 0);
  const counted = [at(file, "card", "bonus", "boxes")].flat();
  const towards = sum(boxes.filter(([name]) => counted.includes(name)));
  const from = number("bonus", "from");
  const bonus = towards < from ? 0 : number("bonus", "points");
  const total = sum(boxes) + bonus + (repeats && repeats * number("repeat", "points"));
  if (Number.isNaN(total + from)) return `Total ${grouped(sum(boxes))}, before any bonus`;
  if (!has(file, "card", "bonus")) return `Total ${grouped(total)}`;
  const standing =
    towards < from
      ? `${grouped(towards)} of ${grouped(from)} for the bonus`
      : `the bonus of ${grouped(bonus)}`;
  return `Total ${grouped(total)}, with ${standing}`;
}

export class CardEntry {
  readonly element = el("fieldset", { className: "entry" });
  private readonly boxes = el("div", { className: "boxes" });
  private readonly repeats = select([]);
  private readonly total = el("b", { role: "status" });
  private buttons = new Map<string, HTMLButtonElement>();
  /** The box whose points are on offer. */
  private opened?: string;
  private card: Written;

  /** `more` goes beside the total. */
  constructor(
    title: string,
    written: Written,
    private readonly rules: CardRules,
    private readonly onChange: (card: Written) => void,
    ...more: Child[]
  ) {
    this.card = readCard(written, rules);
    this.repeats.onchange = () => this.change({ repeats: Number(this.repeats.value) });
    this.boxes.onkeydown = ({ key }) => {
      if (key === "Escape" && this.opened !== undefined) this.offer(undefined, this.opened);
    };
    const repeats =
      rules.pieces.repeat_box !== null && el("label", {}, "Repeats paid", this.repeats);
    const foot = el("div", { className: "toolbar" }, this.total, repeats, ...more);
    fill(this.element, el("legend", {}, title), this.boxes, foot);
    this.draw();
  }

  focus(): void {
    this.boxes.querySelector("button")?.focus();
  }

  private draw(): void {
    const { pieces } = this.rules;
    const points = new Map(this.card.boxes);
    this.buttons = new Map(
      pieces.boxes.map((name, place) => [name, this.box(name, place, points)]),
    );
    fill(
      this.boxes,
      ...pieces.boxes.flatMap((name, place) => [
        this.buttons.get(name),
        name === this.opened && this.choices(name, pieces.box_points[place]),
      ]),
    );
    const counts = Array.from({ length: mostRepeats(this.card, pieces) + 1 }, (_, it) => `${it}`);
    fill(this.repeats, ...counts.map((count) => el("option", {}, count)));
    this.repeats.value = String(this.card.repeats);
    this.repeats.disabled = counts.length === 1;
    this.total.textContent = totalInWords(this.card, this.rules);
  }

  private box(name: string, place: number, filled: Map<string, number>): HTMLButtonElement {
    const [points, { in_order }] = [filled.get(name), this.rules.pieces];
    // In order, only the last box can be cleared. An earlier one can be given other points.
    const clears = points !== undefined && (!in_order || place === filled.size - 1);
    const state = points === undefined ? "open" : grouped(points);
    const onclick = () =>
      clears ? this.write(name) : this.offer(name === this.opened ? undefined : name, name);
    return el(
      "button",
      {
        type: "button",
        onclick,
        className: points === undefined ? "" : "filled",
        disabled: in_order && place > filled.size,
        ariaLabel: `${name}: ${state}${clears ? ", clear it" : ""}`,
        ariaExpanded: clears ? null : String(name === this.opened),
      },
      el("span", {}, name),
      " ",
      el("b", {}, points === undefined ? "" : state),
    );
  }

  private choices(name: string, possible: number[]): HTMLElement {
    const { file } = this.rules;
    const hasOthers = has(file, "trigger") || has(file, "counters");
    const isTooMany = possible.length > MOST_BUTTONS;
    const offered = isTooMany ? [0] : possible;
    return el(
      "div",
      { className: "points", role: "group", ariaLabel: `Points in ${name}` },
      ...offered.map((points) => button(grouped(points), () => this.write(name, points))),
      (hasOthers || isTooMany) && this.otherNumber(name),
    );
  }

  private otherNumber(name: string): HTMLElement {
    const input = el("input", { type: "text", autocomplete: "off", inputMode: "numeric" });
    input.oninput = () => input.setCustomValidity("");
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const digits = wholeNumber(input.value);
      if (digits) return this.write(name, Number(digits));
      input.setCustomValidity("Type a whole number.");
      input.reportValidity();
    };
    const label = el("label", {}, "Another number", input);
    return el("form", { className: "toolbar", onsubmit }, label, el("button", {}, "Write it"));
  }

  /** Shows the points of one box, or of none. */
  private offer(opened: string | undefined, focused: string): void {
    this.opened = opened;
    this.draw();
    this.buttons.get(focused)?.focus({ preventScroll: true });
    this.boxes.querySelector(".points")?.scrollIntoView({ block: "nearest" });
  }

  /** With no points, it clears the box. */
  private write(name: string, points?: number): void {
    const boxes = this.card.boxes.filter(([other]) => other !== name);
    if (points !== undefined) boxes.push([name, points]);
    this.change({ boxes });
    this.buttons.get(name)?.focus();
  }

  private change(part: Partial<Written>): void {
    this.card = readCard({ ...this.card, ...part }, this.rules);
    this.opened = undefined;
    this.draw();
    this.onChange(this.card);
  }
}
