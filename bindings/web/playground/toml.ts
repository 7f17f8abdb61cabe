// The values of a rule file, for the controls. The file may have any shape, and need not be valid.

import { edit_toml, read_toml } from "../generated/hotdice_web.js";

export type Value = string | number | boolean | Value[] | { [key: string]: Value };
export type Path = (string | number)[];
/** A change to the text of a rule file. One that cannot be made gives nothing. */
export type Edit = (text: string) => string | undefined;

/** Puts a value, given as JSON, at a path. `null` takes a value away. */
export function setting(path: Path, json: string): Edit {
  return (text) => edit_toml(text, JSON.stringify(path), json);
}

export function readToml(text: string): Value | undefined {
  const json = read_toml(text);
  return json === undefined ? undefined : JSON.parse(json);
}

export function editToml(text: string, edits: Edit[]): string {
  return edits.reduce((text, edit) => edit(text) ?? text, text);
}

export function at(value: Value | undefined, ...path: Path): Value | undefined {
  const step = (it: Value | undefined, key: string | number) =>
    typeof it === "object" && Object.hasOwn(it, key)
      ? (it as Record<string, Value>)[key]
      : undefined;
  return path.reduce(step, value);
}

export function listAt(file: Value | undefined, ...path: Path): Value[] {
  const list = at(file, ...path);
  return Array.isArray(list) ? list : [];
}

export function entriesAt(file: Value | undefined, ...path: Path): [string, Value][] {
  const table = at(file, ...path);
  return typeof table === "object" ? Object.entries(table) : [];
}

export function has(file: Value | undefined, ...path: Path): boolean {
  return at(file, ...path) !== undefined;
}

/** A whole number as JSON, if that is what was typed. It may have commas between its thousands. */
export function wholeNumber(typed: string): string | undefined {
  const digits = typed.trim().replace(/^-?\d{1,3}(,\d{3})+$/, (it) => it.replaceAll(",", ""));
  return /^-?\d{1,18}$/.test(digits) ? String(BigInt(digits)) : undefined;
}
