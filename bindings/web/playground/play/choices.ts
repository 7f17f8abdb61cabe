// The legal actions as buttons. Which are legal is the library's word alone.

import type { LegalAction } from "../../js/results.js";
import { type Child, button, el } from "../dom.js";
import { typedDice } from "../pieces.js";
import type { Hint } from "./adviser-jobs.js";
import type { View } from "./referee-jobs.js";
import { areAlike } from "./table.js";
import { ending, inFull, isARace, keepsDice, keepsDiffer, worth } from "./words.js";

/** More uses of triggers than this are folded away, by their first trigger. */
const MOST_UNFOLDED = 16;
const MOST_HINTS = 5;

export class Choices {
  /** The actions that use no optional trigger. */
  readonly plain: LegalAction[];

  constructor(
    private readonly actions: LegalAction[],
    readonly take: (action: LegalAction) => void,
  ) {
    this.plain = actions.filter((legal) => !legal.triggers);
  }

  /** The actions that keep the dice picked, and those for which no dice are picked. */
  main(picked: string[]): Child[] {
    const hasChoice = keepsDiffer(this.plain);
    const isOffered = (legal: LegalAction) =>
      !hasChoice || !keepsDice(legal) || areAlike(typedDice(legal.keep), picked);
    const offered = this.plain.filter((legal) => legal.box === undefined && isOffered(legal));
    const buttons = offered.map((legal) => {
      const [deed, detail] = ending(legal);
      const label = el("span", {}, deed, detail && el("small", {}, ` ${detail}`));
      return button(label, () => this.take(legal), { className: `big ${legal.action}` });
    });
    if (!hasChoice || offered.some(keepsDice)) return buttons;
    const why =
      picked.length > 0 ? "The rules do not let you keep just those." : "Pick dice to keep.";
    return [el("p", { role: "status" }, why), ...buttons];
  }

  withTriggers(): Child[] {
    const uses = this.actions.filter((legal) => legal.triggers);
    if (uses.length <= MOST_UNFOLDED) return [uses.length > 0 && this.list(uses)];
    const first = (legal: LegalAction) => legal.triggers?.[0];
    const startingWith = (name?: string) => uses.filter((legal) => first(legal) === name);
    return [...new Set(uses.map(first))].map((name) =>
      this.folded(`Use ${name}`, startingWith(name)),
    );
  }

  all(): Child {
    return keepsDiffer(this.actions) && this.folded("Every legal action", this.actions);
  }

  ranked({ values }: Hint): LegalAction[] {
    return [...this.actions].sort((a, b) => values[b.index] - values[a.index]);
  }

  hint(view: View, hint: Hint): Child[] {
    const chance = view.participants.length > 2 ? "chance against the leader" : "chance to win";
    const what = isARace(view) ? chance : "mean final score";
    const aim = !isARace(view) && view.participants.length > 1 ? " for points" : "";
    const figure = el("b", {}, worth(hint.value, view));
    const lead = ({ index }: LegalAction) =>
      el("span", { className: "worth" }, `${worth(hint.values[index], view)} `);
    return [
      el("p", {}, `With the best play${aim}, your ${what} is `, figure, "."),
      this.list(this.ranked(hint).slice(0, MOST_HINTS), lead),
    ];
  }

  private list(actions: LegalAction[], lead?: (legal: LegalAction) => Child): HTMLElement {
    const withKeep = keepsDiffer(this.actions.filter((it) => it.keep || it.action === "reroll"));
    const item = (legal: LegalAction) => {
      const label = [lead?.(legal), ...inFull(legal, withKeep)];
      return el("button", { type: "button", onclick: () => this.take(legal) }, ...label);
    };
    return el("div", { className: "actions" }, ...actions.map(item));
  }

  /** It is filled once it is opened, as there may be hundreds. */
  private folded(title: string, actions: LegalAction[]): HTMLElement {
    const fold = el("details", {}, el("summary", {}, `${title} (${actions.length})`));
    fold.addEventListener("toggle", () => fold.append(this.list(actions)), { once: true });
    return fold;
  }
}
