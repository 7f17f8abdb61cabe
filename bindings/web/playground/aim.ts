// What advice on re-rolls or a card plays for, and the cards that it depends on.

import { CardEntry, type CardRules, type Written, blankCard, readCard } from "./card.js";
import { combosOf, nameOf } from "./combos.js";
import { button, el, fill, select } from "./dom.js";
import { recall, remember } from "./storage.js";
import { has, wholeNumber } from "./toml.js";

export const MOST_OPPONENTS = 7;

const AIMS = { mean: "The best mean", final: "A final score", box: "One box", win: "The win" };
const HOW = "Tap a box, and then its points. Tap it again to clear it.";
const WHO = "You move next. Enter the opponents in the order in which they follow you.";

interface Stored {
  aim: keyof typeof AIMS;
  final: string;
  box: string;
  /** The visitor's own comes first. */
  cards: Written[];
}

const fresh = (): Stored => ({ aim: "mean", final: "", box: "", cards: [blankCard()] });

export class Aim {
  readonly element = el("div");
  private key = "";
  private stored = fresh();
  private rules?: CardRules;
  private entries: CardEntry[] = [];
  private readonly box = select([]);
  /** Once it is shut, a phone shows the advice nearer to the dice. */
  private readonly fold = el("details", { open: true });
  private readonly adder = button("Add an opponent's card", () => this.addOpponent());

  /** `onChange` hears whether the aim itself has changed. */
  constructor(private readonly onChange: (isNewAim: boolean) => void) {
    this.box.onchange = () => this.store({ box: this.box.value });
  }

  recall(game: string): void {
    this.key = `aim.1.${game}`;
    this.stored = { ...fresh(), ...recall<Stored>(this.key, "localStorage") };
  }

  ask(rules: CardRules): void {
    this.rules = rules;
    this.draw();
  }

  clear(): void {
    remember(this.key, (this.stored = fresh()), "localStorage");
  }

  get chosen(): Stored["aim"] {
    return this.offered.includes(this.stored.aim) ? this.stored.aim : "mean";
  }

  /** The most open boxes on any card that has to be solved. */
  get boxesToSolve(): number {
    if (!this.rules || this.chosen === "box") return 0;
    const filled = this.cards.map((card) => card.boxes.length);
    return this.rules.pieces.boxes.length - Math.min(...filled);
  }

  /** The keywords of `advise`, or a sentence on what is missing. */
  read(): { keywords: Record<string, unknown>; problem?: string } {
    const [mine, ...theirs] = this.cards;
    const keywords: Record<string, unknown> = {};
    if (mine?.boxes.length) keywords.card = Object.fromEntries(mine.boxes);
    if (mine?.repeats) keywords.repeats = mine.repeats;
    if (theirs.length > 0) keywords.their_card = theirs.map((it) => Object.fromEntries(it.boxes));
    if (theirs.some((it) => it.repeats)) keywords.their_repeats = theirs.map((it) => it.repeats);
    if (this.chosen === "box" && this.box.value) keywords.box = this.box.value;
    if (this.chosen !== "final") return { keywords };
    const digits = wholeNumber(this.stored.final);
    if (!digits) return { keywords, problem: "Give the final score to reach, as a whole number." };
    return { keywords: { ...keywords, final: Number(digits) } };
  }

  private get offered(): Stored["aim"][] {
    const [isCard, hasRerolls] = ["card", "reroll"].map((key) => has(this.rules?.file, key));
    const suits = { mean: true, final: isCard, box: hasRerolls, win: isCard };
    return (Object.keys(AIMS) as Stored["aim"][]).filter((aim) => suits[aim]);
  }

  /** Those that count. The opponents' are kept while something else is played for. */
  private get cards(): Written[] {
    const { rules } = this;
    if (!rules) return [];
    const cards = this.stored.cards.slice(0, this.chosen === "win" ? undefined : 1);
    return cards.map((card) => readCard(card, rules));
  }

  private draw(): void {
    const { rules, chosen } = this;
    if (!rules || this.offered.length === 1) return fill(this.element);
    const isCard = has(rules.file, "card");
    this.entries = isCard ? this.cards.map((card, seat) => this.entry(card, seat, rules)) : [];
    this.offerBoxes();
    const final = el("input", { type: "text", autocomplete: "off", inputMode: "numeric" });
    final.value = this.stored.final;
    final.oninput = () => this.store({ final: final.value });
    const aims = el(
      "fieldset",
      {},
      el("legend", {}, "Play for"),
      el("div", { className: "aims" }, ...this.offered.map((aim) => this.radio(aim))),
      (chosen === "final" || chosen === "box") &&
        el(
          "div",
          { className: "situation" },
          chosen === "final"
            ? el("label", {}, "Score to reach", final)
            : el("label", {}, "Box to go for", this.box),
        ),
    );
    this.adder.hidden = this.entries.length > MOST_OPPONENTS;
    fill(
      this.fold,
      el("summary", {}, this.entries.length > 1 ? "The cards" : "The card"),
      el("p", { className: "note" }, chosen === "win" ? `${HOW} ${WHO}` : HOW),
      ...this.entries.map((entry) => entry.element),
      el("div", { className: "toolbar" }, this.adder),
    );
    fill(this.element, aims, isCard && this.fold);
  }

  private radio(aim: Stored["aim"]): HTMLElement {
    const input = el("input", { type: "radio", name: "aim", checked: aim === this.chosen });
    input.onchange = () => {
      const { cards } = this.stored;
      this.change(aim, aim === "win" && cards.length === 1 ? [...cards, blankCard()] : cards);
      this.element.querySelector<HTMLElement>("[name=aim]:checked")?.focus();
    };
    // Without a card, the scores of a race say whether the mean or the win is played for.
    const words = aim === "mean" && has(this.rules?.file, "game") ? "Points or the win" : AIMS[aim];
    return el("label", {}, input, words);
  }

  private entry(card: Written, seat: number, rules: CardRules): CardEntry {
    const whose = this.stored.cards.length > 2 ? `Opponent ${seat}` : "Opponent";
    const write = (card: Written) =>
      this.store({ cards: this.stored.cards.map((it, place) => (place === seat ? card : it)) });
    if (seat === 0) return new CardEntry("My card", card, rules, write);
    const remove = () => {
      const cards = this.stored.cards.filter((_, place) => place !== seat);
      this.change(cards.length > 1 ? "win" : "mean", cards);
      this.adder.focus();
    };
    const remover = button("Remove", remove, { ariaLabel: `Remove ${whose.toLowerCase()}` });
    return new CardEntry(`${whose}'s card`, card, rules, write, remover);
  }

  /** If opponents' cards are kept out of sight, it brings those back. */
  private addOpponent(): void {
    const { cards } = this.stored;
    const areHidden = this.chosen !== "win" && cards.length > 1;
    this.change("win", areHidden ? cards : [...cards, blankCard()]);
    this.entries.at(-1)?.focus();
  }

  private offerBoxes(): void {
    const filled = new Map(this.cards[0]?.boxes);
    const open = [...new Set(combosOf(this.rules?.file).map(nameOf))].filter(
      (name) => !filled.has(name),
    );
    fill(this.box, ...open.map((value) => el("option", { value }, value)));
    if (open.includes(this.stored.box)) this.box.value = this.stored.box;
  }

  private change(aim: Stored["aim"], cards: Written[]): void {
    remember(this.key, Object.assign(this.stored, { aim, cards }), "localStorage");
    this.onChange(true);
  }

  private store(part: Partial<Stored>): void {
    remember(this.key, Object.assign(this.stored, part), "localStorage");
    if (part.cards) this.offerBoxes();
    this.onChange(false);
  }
}
