// What the visitor's rule file is called in downloads, messages and commands.

import { Rules } from "../js/rules.js";

const UNNAMED = "house.toml";
const LONGEST_NAME = 100;

let name = UNNAMED;

export const ruleFileName = () => name;

/** The rules of a text, whose messages name that file. */
export const house = (text: string) => Rules.fromToml(text, name);

/** The page sets it for the rules that are open, and a worker for each job. */
export function nameRuleFile(given = UNNAMED): void {
  name = given;
}

/** A link may give any name, and none may download as anything but a rule file. */
export function asRuleFileName(given: string): string {
  const extension = /\.(toml|txt)$/i.exec(given)?.[0] ?? "";
  const stem = given.slice(0, given.length - extension.length).replace(/[\p{C}/\\]/gu, "");
  return stem ? [...stem].slice(0, LONGEST_NAME).join("") + (extension || ".toml") : UNNAMED;
}
