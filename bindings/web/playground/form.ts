// What all the controls share: the rules that they show, and the way in which a change is made.

import { button, el, fill } from "./dom.js";
import type { Field } from "./fields.js";
import { type Edit, type Value, readToml } from "./toml.js";

export class Form {
  file?: Value;
  /** The rules that these started from. */
  base?: Value;
  baseText = "";
  /** The row that is making a change. It is left as it is, so that it keeps the caret. */
  private inUse?: Element;

  constructor(readonly edit: (edits: Edit[], typed: boolean) => void) {}

  read(text: string, base: string): void {
    [this.file, this.base, this.baseText] = [readToml(text), readToml(base), base];
  }

  /** What a field does with a new value, given the edits that put it in the file. */
  changing(edits: (json: string) => Edit[]): Field["change"] {
    return (json, typed, row) => {
      this.inUse = row;
      this.edit(edits(json), typed);
      this.inUse = undefined;
    };
  }

  refill(parent: HTMLElement, rows: HTMLElement[]): void {
    const old = [...parent.children];
    if (!old.some((it) => it === this.inUse) || old.length !== rows.length)
      return fill(parent, ...rows);
    // Rows that stay as they are may be about to get the focus.
    const value = (row: Element) => {
      const input = row.querySelector<HTMLInputElement>("input, select");
      const shown = input ? `${input.ariaLabel}: ${input.value}` : row.textContent;
      return !row.hasAttribute("hidden") && shown;
    };
    old.forEach((row, place) => {
      if (row !== this.inUse && value(row) !== value(rows[place])) row.replaceWith(rows[place]);
    });
  }
}

/** A row with a button, and no value to change. */
export function row(isChanged: boolean, words: HTMLElement, action: HTMLElement): HTMLElement {
  const className = isChanged ? "field changed" : "field";
  return el("div", { className }, words, el("div", { className: "input" }, action));
}

export function removedRow(name: string, putBack: () => void): HTMLElement {
  const words = { ariaLabel: `Put back ${name}`, className: "put-back" };
  return row(true, el("del", {}, name), button("Put back", putBack, words));
}
