// The dialog that shows every game to start from.

import { type Game, type Shelf, presetsByKind, starters } from "./catalogue.js";
import { button, el, fill, find } from "./dom.js";
import { sizeOf } from "./hand.js";
import { grouped } from "./play/words.js";
import { withCode } from "./problems.js";
import { at, has, listAt } from "./toml.js";

export function showGallery(open: (game: Game) => void): void {
  const dialog = find<HTMLDialogElement>("#gallery");
  const choose = (game: Game) => {
    dialog.close();
    open(game);
  };
  const shelves = [starters(), ...presetsByKind()].map((it) => shelf(it, choose));
  const none = el("p", { hidden: true, role: "status" }, "No game has those words.");
  fill(find(".shelves", dialog), ...shelves, none);
  const search = find<HTMLInputElement>("input", dialog);
  search.value = "";
  search.oninput = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const card of dialog.querySelectorAll("li"))
      card.hidden = !words.every((word) => card.textContent.toLowerCase().includes(word));
    shelves.forEach((it) => (it.hidden = !it.querySelector("li:not([hidden])")));
    none.hidden = shelves.some((it) => !it.hidden);
  };
  find("[value=close]", dialog).onclick = () => dialog.close();
  dialog.showModal();
  dialog.scrollTop = 0;
}

function shelf({ title, about, games }: Shelf, choose: (game: Game) => void): HTMLElement {
  const card = (game: Game) => {
    const choice = button("", () => choose(game));
    const [name, words] = [el("b", {}, game.name), el("span", {}, ...withCode(game.about))];
    fill(choice, name, " ", words, " ", el("small", {}, facts(game)));
    return el("li", {}, choice);
  };
  return el(
    "section",
    { ariaLabel: title },
    el("h3", {}, title),
    el("p", { className: "note" }, about),
    el("ul", {}, ...games.map(card)),
  );
}

function facts({ preset, file }: Game): string {
  const [size, draw, goal] = [sizeOf(file), at(file, "turn", "draw"), at(file, "game", "goal")];
  const all = [
    preset,
    draw ? `${draw} of ${size} dice` : size === 1 ? "1 die" : `${size} dice`,
    goal && `race to ${grouped(Number(goal))}`,
    has(file, "card") && `${listAt(file, "combo").length} boxes`,
  ];
  return all.filter(Boolean).join(" · ");
}
