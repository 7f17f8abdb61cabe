// The questions that grade, which are asked of rules and of a solved game alike.

import { ask } from "./ask.js";
import type { Bot } from "./bot.js";
import type { Hooks } from "./call.js";
import { wrongKeyword } from "./errors.js";
import { Match } from "./match.js";
import type { GradeLogOptions, OneOrMore, Source, TableText } from "./options.js";
import { isTableText } from "./tables.js";

/** Matches, their JSON, or a table with a row for each roll. */
export type Log = OneOrMore<Match | string> | TableText;

export interface LogOptions extends GradeLogOptions {
  /** The rules that a table was played by. A match brings its own. */
  rules?: Source;
  /** The players' names, in seat order. By default they are those of the participants. */
  names?: readonly string[];
}

/** @internal */
export function askForGrade<T>(args: object, bot: unknown, options: unknown, hooks?: Hooks): T {
  if (typeof bot === "string") return ask("grade", { ...args, player: bot }, options, hooks);
  if (typeof bot !== "function")
    throw wrongKeyword("bot", "expected a function, or the name of a strategy");
  return ask("grade", args, options, { ...hooks, bots: [bot as Bot] });
}

/** @internal */
export function askForLogGrade<T>(log: Log, options: unknown, hooks?: Hooks): T {
  if (isTableText(log)) return ask("grade_log", { log }, options, hooks);
  const matches = [log].flat().map((match) => {
    if (match instanceof Match) return match.save();
    if (typeof match === "string") return match;
    throw wrongKeyword(
      "matches",
      "expected a `Match` or its JSON, an array of those, or `{ table: text }`",
    );
  });
  return ask("grade_log", { matches }, options, hooks);
}
