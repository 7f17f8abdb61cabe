// A list of things that each have several controls, which are folded away under its name.

import { type Child, el, fill, find } from "./dom.js";
import type { Form } from "./form.js";

export interface Fold {
  name: string;
  /** What it does, in a line. */
  about: string;
  state: "same" | "changed" | "new";
  rows(): HTMLElement[];
}

export class Folds {
  readonly element = el("div");
  /** They are kept from one change to the next, so that each stays open and keeps the focus. */
  private folds = new Map<string, HTMLDetailsElement>();

  constructor(private readonly form: Form) {}

  show(all: Fold[]): void {
    const earlier = this.folds;
    this.folds = new Map();
    for (const it of all) {
      // A file that is wrong may have a name twice.
      const key = this.folds.has(it.name) ? `${it.name}\n${this.folds.size}` : it.name;
      const fold = earlier.get(key) ?? el("details", {}, el("summary"), el("div"));
      this.folds.set(key, this.drawn(fold, it));
    }
    const [now, before] = [[...this.folds.values()], [...this.element.children]];
    if (now.length !== before.length || now.some((fold, place) => fold !== before[place]))
      fill(this.element, ...now);
  }

  /** Opens the one of that name, and gives it the focus. */
  open(name: string): void {
    const fold = this.folds.get(name);
    if (!fold) return;
    fold.open = true;
    // The browser would say so only later, when it is too late to scroll to the controls.
    fold.dispatchEvent(new Event("toggle"));
    fold.scrollIntoView({ block: "nearest" });
    find("summary", fold).focus();
  }

  private drawn(fold: HTMLDetailsElement, { name, about, state, rows }: Fold): HTMLDetailsElement {
    const body = fold.lastElementChild as HTMLElement;
    const mark: Child = state !== "same" && el("span", { className: "was" }, state);
    fold.className = `fold is-${state}`;
    fill(find("summary", fold), name, " ", mark, el("small", {}, about));
    // Rules may have hundreds, and this runs at each keystroke.
    const draw = () => this.form.refill(body, fold.open ? rows() : []);
    fold.ontoggle = () => void (fold.open !== body.hasChildNodes() && draw());
    draw();
    return fold;
  }
}

export function stateOf(now: unknown, first: unknown): Fold["state"] {
  if (first === undefined) return "new";
  const inOrder = (it: unknown) => JSON.stringify(Object.entries(it ?? {}).sort());
  return inOrder(now) === inOrder(first) ? "same" : "changed";
}
