// The form in which a player enters the dice that they have thrown.

import { DicePicker } from "../dice.js";
import { button, el } from "../dom.js";
import { keyboardFor, typedDice } from "../pieces.js";
import type { Move, View } from "./referee-jobs.js";
import { diceCount } from "./words.js";

/** Where the dice in hand or in the bag differ, each face comes with each kind. */
function facesOnOffer({ rules, situation }: View): string[] {
  const faces = rules.faces.map(String);
  const inTheBag = Object.entries(situation.bag ?? {}).filter(([, count]) => count > 0);
  const kinds = [...new Set([...(situation.kinds ?? []), ...inTheBag.map(([kind]) => kind)])];
  if (kinds.length < 2 && !situation.bag) return faces;
  const facesOf = (kind: string) => rules.pieces.kinds.find((it) => it.name === kind)?.faces;
  return kinds.sort().flatMap((kind) => (facesOf(kind) ?? faces).map((face) => `${kind}:${face}`));
}

export function realDiceForm(view: View, make: (move: Move) => void): HTMLElement {
  const { left, kinds } = view.situation;
  const typed = el("input", {
    type: "text",
    placeholder: "Or type them",
    ariaLabel: "Type the dice",
    autocomplete: "off",
    autocapitalize: "off",
    enterKeyHint: "done",
  });
  const picker = new DicePicker((dice) => (typed.value = dice.join(" ")));
  const faces = facesOnOffer(view);
  picker.offer(faces, left);
  typed.inputMode = keyboardFor(faces);
  typed.oninput = () =>
    picker.show(typedDice(typed.value, faces).filter((it) => faces.includes(it)));
  const onsubmit = (event: Event) => {
    event.preventDefault();
    make({ roll: typed.value });
  };
  const inHand = kinds ? ` You have ${kinds.join(", ")} in hand.` : "";
  return el(
    "form",
    { onsubmit },
    el("p", {}, `Throw ${diceCount(left)}, and pick what came up.${inHand}`),
    picker.faces,
    picker.tray,
    el(
      "div",
      { className: "toolbar" },
      typed,
      el("button", { className: "primary" }, "Enter"),
      button("Throw for me", () => make({ throw: true })),
    ),
  );
}
