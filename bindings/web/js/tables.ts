// The keywords that give tables. WebAssembly gets the name of each, and asks for its contents.

import { isPath, readBytes } from "./disk.js";
import { wrongKeyword } from "./errors.js";
import type { TableText } from "./values.js";

/** The contents of each table of a call, by the name that messages and results give it. */
export type Tables = Map<string, Uint8Array>;

const OF_DICE = ["hand", "versus", "inventory"];

export function isTableText(value: unknown): value is TableText {
  return typeof value === "object" && value !== null && "table" in value;
}

/** The keywords, with a name in the place of each table. */
export function takeTables(question: string, keywords: object): [keywords: object, Tables] {
  const tables: Tables = new Map();
  const named = (keyword: string, value: unknown): unknown => {
    // In `advise`, a hand is a list of places.
    const isOfDice = OF_DICE.includes(keyword) && question !== "advise";
    if (!isOfDice && keyword !== "results" && keyword !== "log") return value;
    if (isTableText(value)) {
      const name = keyword === "versus" ? "the other hand" : `the ${keyword}`;
      tables.set(name, bytesOf(keyword, value.table));
      return name;
    }
    if (isOfDice && value && typeof value === "object" && "toml" in value)
      return { origin: "", text: value.toml };
    if (typeof value !== "string" || (isOfDice && value === "fair")) return value;
    if (value.includes("\n"))
      throw wrongKeyword(keyword, "this is the text of a file; give it as `{ table: text }`");
    if (isPath(value)) tables.set(value, readBytes(value, "as `{ table: text }`"));
    return value;
  };
  const entries = Object.entries(keywords).map(([name, value]) => [name, named(name, value)]);
  return [Object.fromEntries(entries), tables];
}

function bytesOf(keyword: string, table: unknown): Uint8Array {
  if (typeof table === "string") return new TextEncoder().encode(table);
  // `instanceof` would miss a buffer from a test runner's realm.
  if (ArrayBuffer.isView(table))
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  throw wrongKeyword(keyword, "expected its `table` to be a string or a `Uint8Array`");
}
