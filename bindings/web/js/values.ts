// The values that keywords take, and the keywords that JavaScript serves itself.

import type { Face, Rules } from "./rules.js";

/** A preset's name, `Rules` or, in Node, the path of a rule file. */
export type Source = string | Rules;
/** Dice, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. `advise` also takes kinds, as `"green:brain"`. */
export type Dice = string | readonly Face[];
/** A table in CSV, TSV, Markdown, JSON or the like: its text, or its bytes in any encoding. */
export type TableText = { table: string | Uint8Array };
/** A table of dice, `[[die]]` entries or, in Node, the path of either. Or else `"fair"`. */
export type Inventory = string | TableText | { toml: string };
export type Setting = number | bigint | boolean | string;
export type OneOrMore<T> = T | readonly T[];
/** Values by name, as `{ "game.goal": 4000 }` or as the command takes them, `"game.goal=4000"`. */
export type Assignments<T> = Readonly<Record<string, T>> | OneOrMore<string>;

/** Callbacks that hear of the work. If one throws, the work stops and the question throws that. */
export interface Callbacks {
  /** Gets the present task, and the share of it that is done, from 0 to 1. */
  progress?: (task: string, share: number) => void;
  /** Gets what was passed over or assumed. By default that is a warning named `HotdiceNote`. */
  note?: (message: string) => void;
  /** Gets what is probably not as it was meant. By default it is a `HotdiceWarning`. */
  warn?: (message: string) => void;
}

export interface Saving {
  /** Gets each file that the command would write, but for PNG. */
  out?: (name: string, text: string) => void;
}

export interface Throwing {
  /** If false, a wrong scorer gives its verdict, and nothing is thrown. */
  throws?: boolean;
}
