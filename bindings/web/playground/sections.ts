// Sections of the report page, shown inside this one.

import { enhanceTables } from "../../../src/report/page/tables.js";
import { button, el, find } from "./dom.js";

export interface Actions {
  /** Downloads a file of the report, by its name. */
  download?: (name: string) => void;
  /** Gets a roll that was clicked. */
  tryRoll?: (roll: string) => void;
}

const ROWS_AT_ONCE = 25;

const observers = new WeakMap<HTMLElement, ResizeObserver[]>();

/** `html` must come from the library, which has escaped all users' text. */
export function showSections(
  parent: HTMLElement,
  html: string,
  { download, tryRoll }: Actions = {},
): void {
  const folds = () => [...parent.querySelectorAll("details")];
  const title = (fold: HTMLElement) => fold.firstElementChild?.textContent;
  const wasOpen = new Map(folds().map((it) => [title(it), it.open]));
  observers.get(parent)?.forEach((it) => it.disconnect());
  parent.innerHTML = html;
  for (const fold of folds()) fold.open = wasOpen.get(title(fold)) ?? fold.open;
  observers.set(parent, enhanceTables(parent));
  parent.querySelectorAll<HTMLElement>(".grid").forEach(drawRowsWhenNear);

  // No files lie beside this page.
  for (const link of parent.querySelectorAll("a")) {
    link.replaceWith(button(link.text, () => download?.(link.text), { className: "link" }));
  }
  for (const grid of download ? parent.querySelectorAll<HTMLElement>("[data-file]") : []) {
    const name = grid.dataset.file ?? "";
    grid.append(
      el(
        "p",
        { className: "note" },
        button(`Download ${name}`, () => download?.(name), { className: "link" }),
      ),
    );
  }
  for (const box of tryRoll ? parent.querySelectorAll<HTMLElement>(".scroll") : [])
    addRollButtons(box, tryRoll!);
}

/** Laying out a thousand rows of dice at each keystroke would freeze the page. */
function drawRowsWhenNear(grid: HTMLElement): void {
  const box = find(".scroll", grid);
  let drawn = ROWS_AT_ONCE;
  const draw = () => {
    const rows = grid.querySelectorAll("tbody tr:not([hidden])");
    rows.forEach((row, place) => row.classList.toggle("later", place >= drawn));
  };
  box.onscroll = () => {
    if (box.scrollTop + 2 * box.clientHeight < box.scrollHeight) return;
    drawn += ROWS_AT_ONCE;
    draw();
  };
  // These follow a filter and a sort.
  grid.oninput = grid.onclick = draw;
  draw();
}

/** A table may have hundreds, so only one is a stop of the Tab key, and arrows reach the rest. */
function addRollButtons(box: HTMLElement, tryRoll: (roll: string) => void): void {
  const rolls = [...box.querySelectorAll<HTMLElement>("td > .dice:not(:empty)")];
  const shown = () => [...box.querySelectorAll<HTMLElement>("tr:not([hidden]) [role=button]")];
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
