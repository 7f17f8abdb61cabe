// Failures, in words for a visitor.

import type { Failure } from "../js/errors.js";
import { type Child, button, download, el } from "./dom.js";
import { ruleFileName } from "./house.js";

/** The sentences of a message, without its excerpt of the rule file. */
export function sentences(message: string): string {
  const [first, ...others] = message.split("\n");
  const helps = others
    .filter((it) => it.startsWith("help: "))
    .map((it) => it.slice("help: ".length));
  const sentence = (text: string) =>
    text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
  return [first.replace(`${ruleFileName()}: `, ""), ...helps].map(sentence).join(" ");
}

/** With the words between backticks set as code. */
export function withCode(text: string): Child[] {
  return text.split("`").map((piece, place) => (place % 2 ? el("code", {}, piece) : piece));
}

/** The command that is shown must hold nothing that a shell would read as more than words. */
export function harmless(text: string, gap: string): string {
  return text.replace(/[^\p{L}\p{N}_=,:-]+/gu, gap);
}

/** Keywords as the command's flags. One with a list of cards is given once for each. */
export function flags(keywords: Record<string, unknown>): string[] {
  const isMap = (value: unknown): value is object =>
    typeof value === "object" && !Array.isArray(value);
  const spell = (value: unknown) =>
    isMap(value)
      ? Object.entries(value)
          .map((it) => it.join("="))
          .join(",")
      : String(value);
  return Object.entries(keywords).flatMap(([keyword, value]) => {
    const flag = `--${keyword.replaceAll("_", "-")}`;
    if (typeof value === "boolean") return value ? [flag] : [];
    const values = Array.isArray(value) && value.some(isMap) ? value : [value];
    return values.map((it) => `${flag}="${harmless(spell(it), " ")}"`);
  });
}

/** `command` is what follows `hotdice`, given the name of the rule file whose text this is. */
export function explain(
  failure: Failure,
  text: string,
  command: (file: string) => string,
  ...more: Child[]
): HTMLElement {
  const box = (...children: Child[]) =>
    el("div", { className: "box problem", role: "alert" }, ...children);
  if (failure.kind !== "limit")
    return box(el("span", {}, ...withCode(sentences(failure.message))), ...more);
  // The command is pasted into a shell, so its file goes by a name that needs no quotes.
  const name = ruleFileName()
    .split(".")
    .map((it) => harmless(it, "-"))
    .join(".")
    .replace(/^-+/, "");
  const why = sentences(failure.message.split("\n")[0]);
  return box(
    el(
      "span",
      {},
      "This is too large for a browser. ",
      why,
      " Download the rules, and run this command:",
    ),
    el("code", { className: "command" }, `hotdice ${command(name)}`),
    button(`Download ${name}`, () => download(name, text)),
    ...more,
  );
}
