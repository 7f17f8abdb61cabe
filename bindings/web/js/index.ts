// A function for each question of the command.

import { ask, isOptions } from "./ask.js";
import { type Bot, seated } from "./bot.js";
import type { Scorer } from "./call.js";
import { wrongKeyword } from "./errors.js";
import type { Answer, Choice, Formatted } from "./formats.js";
import { type Log, type LogOptions, askForGrade, askForLogGrade } from "./grading.js";
import type * as O from "./options.js";
import type * as R from "./results.js";
import { type Face, Rules } from "./rules.js";
import { isTableText } from "./tables.js";

export { type Failure, HotdiceError, type Span, WrongScorer } from "./errors.js";
export { Computer, Match, type MatchOptions, type Participant } from "./match.js";
export type * from "./options.js";
export type * from "./results.js";
export { type SolveOptions, SolvedGame, solve } from "./solved.js";
export type { Column, Situations } from "./batch.js";
export { type Answer, type Bot, type Face, type Formatted, type Log, type LogOptions, Rules };

/** Lists the presets. */
export function rules(): R.Preset[];
/** Gives the text of a preset's rule file. */
export function rules(name: string): string;
export function rules(name?: string): R.Preset[] | string {
  return name === undefined ? ask<R.Preset[]>("rules", {}) : Rules.preset(name).text;
}

/** Scores every roll, compares the engines with the optimum, and solves the turn and any card. */
export function analyze<F extends Choice = undefined>(
  rules: O.Source = "greed",
  options?: Formatted<O.AnalyzeOptions, F>,
): Answer<R.AnalyzeResult, F> {
  return ask("analyze", { rules }, options);
}

/** Gives one exact table of a throw, and by default the summary. */
export function table<F extends Choice = undefined>(
  rules: O.Source,
  name?: O.TableName,
  options?: Formatted<O.TableOptions, F>,
): Answer<R.Row[], F>;
/** Gives the summary of a throw. */
export function table<F extends Choice = undefined>(
  rules: O.Source,
  options: Formatted<O.TableOptions, F>,
): Answer<R.Row[], F>;
export function table(rules: O.Source, name?: unknown, options?: object): unknown {
  return isOptions(name) && !options
    ? ask("table", { rules }, name)
    : ask("table", { rules, name }, options);
}

/** Finds the best partition of one roll, beside each engine's. */
export function score<F extends Choice = undefined>(
  rules: O.Source,
  roll: O.Dice,
  options?: Formatted<O.ScoreOptions, F>,
): Answer<R.ScoreResult, F> {
  return ask("score", { rules, roll }, options);
}

/**
 * Checks a scorer on every roll, in every order. In a test, the call alone is the assertion.
 * @throws {WrongScorer} With the diagnosis, unless the scorer is right on every roll.
 */
export function check<Die extends Face = number, F extends Choice = undefined>(
  rules: O.Source,
  scorer: (dice: Die[]) => number | bigint,
  options?: Formatted<O.CheckOptions & { boxes?: false }, F>,
): Answer<R.Verdict, F>;
/** Checks every combination alone. The scorer gets the name of a box, and then the dice. */
export function check<Die extends Face = number, F extends Choice = undefined>(
  rules: O.Source,
  scorer: (box: string, dice: Die[]) => number | bigint,
  options: Formatted<O.CheckOptions & { boxes: true }, F>,
): Answer<R.Verdict, F>;
/** Checks scores that are written down: a table of dice and scores or, in Node, its path. */
export function check<F extends Choice = undefined>(
  rules: O.Source,
  results: O.TableText | string,
  options?: Formatted<O.CheckOptions, F>,
): Answer<R.Verdict, F>;
export function check(rules: O.Source, scorer: unknown, options?: object): unknown {
  if (typeof scorer === "string" || isTableText(scorer))
    return ask("check", { rules, results: scorer }, options);
  if (typeof scorer !== "function")
    throw wrongKeyword("scorer", "expected a function, or results as `{ table: text }`");
  const call: Scorer = (dice, box) => (box === undefined ? scorer(dice) : scorer(box, dice));
  return ask("check", { rules }, options, { scorer: call });
}

/** Solves a turn: what it scores, and when to bank or what re-rolls can reach. */
export function turn<F extends Choice = undefined>(
  rules: O.Source,
  options?: Formatted<O.TurnOptions, F>,
): Answer<R.TurnResult, F> {
  return ask("turn", { rules }, options);
}

/** Solves the whole game: the first player's edge in a race, or the best mean on a card. */
export function game<F extends Choice = undefined>(
  rules: O.Source,
  options?: Formatted<O.GameOptions, F>,
): Answer<R.GameResult, F> {
  return ask("game", { rules }, options);
}

/** Says what to keep from a roll, and whether to bank, throw or fill a box. */
export function advise<F extends Choice = undefined>(
  rules: O.Source,
  roll: O.Dice,
  options?: Formatted<O.AdviseOptions, F>,
): Answer<R.AdviseResult, F>;
/** With no roll, says whether to bank or throw the dice `left`, or to take an `offer`. */
export function advise<F extends Choice = undefined>(
  rules: O.Source,
  options: Formatted<O.AdviseOptions, F>,
): Answer<R.AdviseResult, F>;
export function advise(rules: O.Source, roll: unknown, options?: object): unknown {
  return isOptions(roll) && !options
    ? ask("advise", { rules }, roll)
    : ask("advise", { rules, roll }, options);
}

/** The options of `simulate`, whose players may be functions as well as strategies. */
export type SimulateWithBots = Omit<O.SimulateOptions, "player"> & {
  player?: O.OneOrMore<string | Bot>;
};

/** Plays seeded games between strategies or bots: who wins, how long it takes and how close it is. */
export function simulate<F extends Choice = undefined>(
  rules: O.Source,
  options: Formatted<SimulateWithBots, F>,
): Answer<R.SimulateResult, F> {
  const { player, bots } = seated(options?.player);
  return ask("simulate", { rules }, bots ? { ...options, player } : options, { bots });
}

/** Finds what the play of a bot, or of a named strategy, costs beside the best, and where. */
export function grade<F extends Choice = undefined>(
  rules: O.Source,
  bot: Bot | string,
  options?: Formatted<Omit<O.GradeOptions, "player">, F>,
): Answer<R.BotGrade, F> {
  return askForGrade({ rules }, bot, options);
}

/** Grades every decision of some matches, splits each result into luck and skill, and tests the dice. */
export function gradeLog<F extends Choice = undefined>(
  matches: Log,
  options?: Formatted<LogOptions, F>,
): Answer<R.LogGrade, F> {
  return askForLogGrade(matches, options);
}

/** The question `export`: the values and the best play of a race or a card, as files for `out`. */
export function exportGame<F extends Choice = undefined>(
  rules: O.Source,
  options?: Formatted<O.ExportOptions, F>,
): Answer<R.Export, F> {
  return ask("export", { rules }, options);
}

/** Says how long, fair, skilful and close a game is. Of two versions, it also says what changed. */
export function review<F extends Choice = undefined>(
  rules: O.Source | readonly O.Source[],
  options?: Formatted<O.ReviewOptions, F>,
): Answer<R.ReviewResult, F> {
  return ask("review", { rules }, options);
}

/** Says what each combination is worth, and how far a param can move before an engine breaks. */
export function balance<F extends Choice = undefined>(
  rules: O.Source,
  options?: Formatted<O.BalanceOptions, F>,
): Answer<R.BalanceResult, F> {
  return ask("balance", { rules }, options);
}

/** Sets rule sets side by side. Rules that are given alone are compared with themselves under `set`. */
export function compare<F extends Choice = undefined>(
  rules: O.Source | readonly O.Source[],
  options?: Formatted<O.CompareOptions, F>,
): Answer<R.CompareResult, F> {
  return ask("compare", { rules }, options);
}

/** Works out a grid of variants of the rules, a row each. */
export function sweep<F extends Choice = undefined>(
  rules: O.Source,
  options: Formatted<O.SweepOptions, F>,
): Answer<R.Row[], F> {
  return ask("sweep", { rules }, options);
}

/** Finds the best hands from the dice that you own. Rules with badges need no `inventory`. */
export function loadout<F extends Choice = undefined>(
  rules: O.Source,
  options?: Formatted<O.LoadoutOptions, F>,
): Answer<R.RankedHand[], F> {
  return ask("loadout", { rules }, options);
}
