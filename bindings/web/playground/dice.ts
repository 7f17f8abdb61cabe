// Dice to pick by hand. The report page's style sheet draws them.

import type { Face } from "../js/rules.js";
import { button, el, fill } from "./dom.js";
import { splitDie } from "./pieces.js";

/** A die with a kind has that written above it. */
export function die(typed: string): HTMLElement {
  const [kind, face] = splitDie(typed);
  const drawn = el("i", { className: /^(-?\d+|w)$/.test(face) ? `d${face}` : "named" }, face);
  return kind ? el("span", { className: "of-a-kind" }, el("small", {}, kind), " ", drawn) : drawn;
}

export const spoken = (typed: string) => splitDie(typed).join(" ").trim();

/** A button for each face, and a tray of the dice picked, from which a click takes one away. */
export class DicePicker {
  readonly faces = el("div", { className: "faces", role: "group", ariaLabel: "Faces" });
  readonly tray = el("div", { className: "roll", role: "group", ariaLabel: "The dice picked" });
  dice: string[] = [];
  private offered = "";
  private most = 0;

  constructor(private readonly onPick: (dice: string[]) => void) {}

  /** Past the size of the hand, a new die starts a new roll. */
  offer(faces: readonly Face[], most: number): void {
    this.most = most;
    if (this.offered === faces.join()) return;
    this.offered = faces.join();
    const add = (face: string) =>
      this.pick([...(this.dice.length < this.most ? this.dice : []), face]);
    fill(
      this.faces,
      ...faces
        .map(String)
        .map((face) => button(die(face), () => add(face), { ariaLabel: `Add a ${spoken(face)}` })),
    );
  }

  show(dice: string[]): void {
    if (dice.join() === this.dice.join()) return;
    this.dice = dice;
    const remove = (place: number) => {
      this.pick(this.dice.filter((_, other) => other !== place));
      // The button is gone, and the focus would go back to the top of the page.
      const next =
        this.tray.children[Math.min(place, this.dice.length - 1)] ?? this.faces.firstElementChild;
      (next as HTMLElement).focus();
    };
    fill(
      this.tray,
      ...dice.map((face, place) =>
        button(die(face), () => remove(place), { ariaLabel: `Take away the ${spoken(face)}` }),
      ),
    );
  }

  pick(dice: string[]): void {
    this.show(dice);
    this.onPick(dice);
  }
}
