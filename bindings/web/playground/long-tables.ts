// A long table shows its first rows, says how many it has, and gives more on request.

import { button, el, find } from "./dom.js";
import { grouped } from "./play/words.js";

/** Gives the same table with the rows that were cut from it, if that can be had. */
export type Lengthen = () => Promise<HTMLElement | undefined>;

const MOST_ROWS_UNFOLDED = 25;
const ROWS_AT_FIRST = 15;
/** Laying out a thousand rows of dice at once would freeze the page. */
const ROWS_AT_A_TIME = 100;

export function showRowsOnRequest(grid: HTMLElement, lengthen?: Lengthen): void {
  const total = Number(find("table", grid).dataset.rows);
  const rows = () => [...grid.querySelectorAll<HTMLElement>("tbody tr")];
  if (total <= MOST_ROWS_UNFOLDED && rows().length === total) return;
  const filter = grid.querySelector("input");
  const [count, more] = [el("span", { role: "status" }), button("Show more", showMore)];
  const foot = el("p", { className: "toolbar more", tabIndex: -1 }, count, more);
  let wanted = ROWS_AT_FIRST;
  let pending = rows().length < total ? lengthen : undefined;

  function draw(): void {
    const found = rows().filter((row) => !row.hidden);
    found.forEach((row, place) => row.classList.toggle("later", place >= wanted));
    const [shown, isFiltered] = [Math.min(wanted, found.length), !!filter?.value.trim()];
    const all = isFiltered ? `the ${grouped(found.length)} found` : `${grouped(total)} rows`;
    count.textContent = isFiltered && shown === found.length ? "" : `Showing ${shown} of ${all}.`;
    const hadFocus = document.activeElement === more;
    more.hidden = shown === found.length && !pending;
    if (hadFocus && more.hidden) foot.focus({ preventScroll: true });
    if (filter && !isFiltered) find("output", grid).textContent = `${grouped(total)} rows`;
    // Where the rest are matters only once no more can be shown.
    grid.querySelector(".cut")?.toggleAttribute("hidden", !more.hidden);
  }

  /** A filter or a sort of only the first rows would mislead. */
  async function drawFromAllRows(): Promise<void> {
    const longer = pending?.();
    pending = undefined;
    draw();
    const whole = await longer;
    if (!whole) return;
    takeRows(grid, whole);
    draw();
  }

  function showMore(): void {
    wanted += ROWS_AT_A_TIME;
    drawFromAllRows();
  }

  grid.querySelector(".scroll + .note")?.classList.add("cut");
  find(".scroll", grid).after(foot);
  grid.oninput = drawFromAllRows;
  grid.onclick = ({ target }) => void ((target as Element).closest("th") && drawFromAllRows());
  draw();
}

/** The filter's input stays, as a phone would put its keyboard away if that were replaced. */
function takeRows(grid: HTMLElement, whole: HTMLElement): void {
  const [old, headers] = [grid, whole].map((it) => [...it.querySelectorAll("th")]);
  const focused = old.findIndex((header) => header.contains(document.activeElement));
  old.forEach(({ ariaSort }, column) => {
    const sorter = headers[column].querySelector("button");
    if (ariaSort) sorter?.click();
    if (ariaSort === "descending") sorter?.click();
  });
  const [shown, working] = [grid, whole].map((it) => it.querySelector("input"));
  if (shown && working) {
    const follow = () => {
      working.value = shown.value;
      working.dispatchEvent(new Event("input"));
    };
    shown.addEventListener("input", follow);
    follow();
    find("output", grid).replaceWith(find("output", whole));
  }
  const note = whole.querySelector(".scroll + .note");
  note?.classList.add("cut");
  grid.querySelector(".cut")?.replaceWith(...(note ? [note] : []));
  find(".scroll", grid).replaceWith(find(".scroll", whole));
  headers[focused]?.querySelector("button")?.focus();
}
