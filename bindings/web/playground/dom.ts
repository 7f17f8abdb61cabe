// Making and finding elements. Strings always become text, and never markup.

import { markedForExcel } from "./csv.js";

export type Child = Node | string | false | undefined;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((it) => it !== false && it !== undefined));
}

export function button(
  label: Child,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return el("button", { type: "button", onclick, ...properties }, label);
}

export function find<T extends HTMLElement = HTMLElement>(
  selector: string,
  parent: ParentNode = document,
): T {
  const found = parent.querySelector<T>(selector);
  if (!found) throw new Error(`the page lacks ${selector}`);
  return found;
}

export function select(choices: [value: string, label: string][]): HTMLSelectElement {
  return el("select", {}, ...choices.map(([value, label]) => el("option", { value }, label)));
}

/** Where text is typed, the key undoes that typing, and so does not count. */
export function isUndoKey(event: KeyboardEvent): boolean {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  return isUndo && !document.activeElement?.matches("input, .cm-content");
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(
    new Blob([markedForExcel(name, text)], { type: "application/octet-stream" }),
  );
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says something that stays until it is dismissed. */
export function notify(...message: Child[]): void {
  const notice = find("#notice");
  fill(
    notice,
    el(
      "p",
      { className: "box" },
      el("span", {}, ...message),
      button("Dismiss", () => fill(notice)),
    ),
  );
}

export function showFailureToStart(error: unknown): void {
  const message = `The playground cannot start in this browser, which may be too old. ${error}`;
  fill(find("#starting"), message);
}
