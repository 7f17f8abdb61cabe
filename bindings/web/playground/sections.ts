// Sections of the report page, shown inside this one.

import { enhanceTables } from "../../../src/report/page/tables.js";
import { button, el } from "./dom.js";
import { showRowsOnRequest } from "./long-tables.js";

export interface Actions {
  /** Downloads a file of the report, by its name. */
  download?: (name: string) => void;
  /** Gets a roll that was clicked. */
  tryRoll?: (roll: string) => void;
  /** Gives the same HTML from the library, with the rows that were cut from its tables. */
  longer?: () => Promise<string | undefined>;
}

const observers = new WeakMap<HTMLElement, ResizeObserver[]>();

/** `html` must come from the library, which has escaped all users' text. */
export function showSections(parent: HTMLElement, html: string, actions: Actions = {}): void {
  const folds = () => [...parent.querySelectorAll("details")];
  const title = (fold: HTMLElement) => fold.firstElementChild?.textContent;
  const wasOpen = new Map(folds().map((it) => [title(it), it.open]));
  observers.get(parent)?.forEach((it) => it.disconnect());
  parent.innerHTML = html;
  for (const fold of folds()) fold.open = wasOpen.get(title(fold)) ?? fold.open;
  const watching = bringToLife(parent, actions);
  observers.set(parent, watching);

  const { download, longer } = actions;
  let whole: Promise<string | undefined> | undefined;
  parent.querySelectorAll<HTMLElement>(".grid").forEach((grid, place) => {
    const lengthen = async () => {
      const holder = el("div");
      holder.innerHTML = (await (whole ??= longer?.())) ?? "";
      const copy = holder.querySelectorAll(".grid")[place];
      if (!(copy instanceof HTMLElement) || !grid.isConnected) return undefined;
      watching.push(...bringToLife(copy, actions));
      return copy;
    };
    showRowsOnRequest(grid, longer && lengthen);
    const name = grid.dataset.file;
    if (!download || !name) return;
    const save = button(`Download ${name}`, () => download(name), { className: "link" });
    grid.append(el("p", { className: "note" }, save));
  });
}

function bringToLife(parent: HTMLElement, { download, tryRoll }: Actions): ResizeObserver[] {
  // No files lie beside this page.
  for (const link of parent.querySelectorAll("a")) {
    link.replaceWith(button(link.text, () => download?.(link.text), { className: "link" }));
  }
  for (const box of tryRoll ? parent.querySelectorAll<HTMLElement>(".scroll") : [])
    addRollButtons(box, tryRoll!);
  return enhanceTables(parent);
}

/** A table may have hundreds, so only one is a stop of the Tab key, and arrows reach the rest. */
function addRollButtons(box: HTMLElement, tryRoll: (roll: string) => void): void {
  const rolls = [...box.querySelectorAll<HTMLElement>("td > .dice:not(:empty)")];
  const shown = () => [
    ...box.querySelectorAll<HTMLElement>("tr:not([hidden], .later) [role=button]"),
  ];
  for (const roll of rolls) {
    const dice = roll.textContent.trim();
    Object.assign(roll, {
      role: "button",
      tabIndex: -1,
      ariaLabel: `Try ${dice}`,
      title: "Try this roll",
    });
    roll.onclick = () => tryRoll(dice);
    roll.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step) shown()[shown().indexOf(roll) + step]?.focus();
      else if (event.key === "Enter" || event.key === " ") tryRoll(dice);
      else return;
      event.preventDefault();
    };
  }
  box.onfocus = () => shown().forEach((roll, place) => (roll.tabIndex = place === 0 ? 0 : -1));
}
