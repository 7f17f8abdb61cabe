// The legal actions as buttons. Which are legal is the library's word alone.

import type { LegalAction } from "../../js/results.js";
import { type Child, button, el, fill } from "../dom.js";
import { typedDice } from "../pieces.js";
import type { Hint } from "./adviser-jobs.js";
import type { View } from "./referee-jobs.js";
import { areAlike } from "./table.js";
import { ending, inFull, isARace, keepsDice, worth } from "./words.js";

type Take = (action: LegalAction) => void;

/** More uses of triggers than this are folded away, by their triggers. */
const MOST_UNFOLDED = 8;
const MOST_HINTS = 5;

export const withoutTriggers = (actions: LegalAction[]) => actions.filter((it) => !it.triggers);

/** The actions that keep the dice picked, and those for which no dice are picked. */
export function mainChoices(actions: LegalAction[], picked: string[], take: Take): Child[] {
  const plain = withoutTriggers(actions).filter((legal) => legal.box === undefined);
  const keeps = plain.filter(keepsDice);
  const isOffered = (legal: LegalAction) =>
    !keepsDice(legal) ||
    keeps.every((other) => other.keep === legal.keep) ||
    areAlike(typedDice(legal.keep), picked);
  const offered = plain.filter(isOffered);
  const buttons = offered.map((legal) => {
    const [deed, detail] = ending(legal);
    const label = el("span", {}, deed, detail && " ", detail && el("small", {}, detail));
    return button(label, () => take(legal), { className: `big ${legal.action}` });
  });
  if (keeps.length === 0 || offered.some(keepsDice)) return buttons;
  const why =
    picked.length > 0 ? "The rules do not let you keep just those." : "Pick dice to keep.";
  return [el("p", { role: "status" }, why), ...buttons];
}

function list(actions: LegalAction[], take: Take, lead?: (legal: LegalAction) => Child) {
  const item = (legal: LegalAction) =>
    el("button", { type: "button", onclick: () => take(legal) }, lead?.(legal), ...inFull(legal));
  return el("div", { className: "actions" }, ...actions.map(item));
}

/** It is filled once it is opened, as there may be hundreds. */
function folded(title: string, actions: LegalAction[], take: Take): HTMLElement {
  const summary = el("summary", {}, `${title} (${actions.length})`);
  const fold = el("details", {}, summary);
  fold.addEventListener("toggle", () => fold.append(list(actions, take)), { once: true });
  return fold;
}

/** The actions that use optional triggers. */
export function triggerChoices(actions: LegalAction[], take: Take): Child[] {
  const uses = actions.filter((legal) => legal.triggers);
  if (uses.length <= MOST_UNFOLDED) return [uses.length > 0 && list(uses, take)];
  const first = (legal: LegalAction) => legal.triggers?.[0];
  return [...new Set(uses.map(first))].map((name) =>
    folded(
      `Use ${name}`,
      uses.filter((legal) => first(legal) === name),
      take,
    ),
  );
}

export const allChoices = (actions: LegalAction[], take: Take): Child =>
  actions.length > 2 && folded("Every legal action", actions, take);

/** Gives the best action, if there is one to take. */
export function showHint(parent: HTMLElement, view: View, { value, values }: Hint, take: Take) {
  const { actions, scores } = view.situation;
  const chance = scores.length > 2 ? "chance against the leader" : "chance to win";
  const what = isARace(view) ? chance : "mean final score";
  const best = actions.toSorted((a, b) => values[b.index] - values[a.index]).slice(0, MOST_HINTS);
  fill(
    parent,
    el("p", {}, `With the best play, your ${what} is `, el("b", {}, worth(value, view)), "."),
    list(best, take, (legal) =>
      el("span", { className: "worth" }, worth(values[legal.index], view), " "),
    ),
  );
  return best.at(0);
}
