// The questions that grade, which are asked of rules and of a solved game alike.

import { ask } from "./ask.js";
import type { Bot } from "./bot.js";
import type { Hooks } from "./call.js";
import { wrongKeyword } from "./errors.js";
import { Match } from "./match.js";
import type { GradeLogOptions, OneOrMore } from "./options.js";

/** Matches, or their JSON. */
export type Log = OneOrMore<Match | string>;

export interface LogOptions extends Omit<GradeLogOptions, "set" | "dice"> {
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
  const matches = [log].flat().map((match) => {
    if (match instanceof Match) return match.save();
    if (typeof match === "string") return match;
    throw wrongKeyword("matches", "expected a `Match` or its JSON, or an array of those");
  });
  return ask("grade_log", { matches }, options, hooks);
}
