// A game that is solved once, and kept.

import { SolvedHandle } from "../generated/hotdice_web.js";
import { ask, isOptions, readOptions } from "./ask.js";
import { type Situations, valuesOf } from "./batch.js";
import { type Bot, quoted } from "./bot.js";
import { listening, toJson } from "./call.js";
import { HotdiceError, callWasm, wrongKeyword } from "./errors.js";
import type { Answer, Choice, Formatted } from "./formats.js";
import { type Log, type LogOptions, askForGrade, askForLogGrade } from "./grading.js";
import { Handles } from "./handles.js";
import { type Computer, type Match, computerOf, matchOf, matches } from "./match.js";
import { onlyCallbacks, seedOf } from "./match.js";
import type * as O from "./options.js";
import type * as R from "./results.js";
import { asText } from "./rules.js";

export interface SolveOptions extends O.Common, O.Solving {
  /** Solve a turn that is played for points, as those of a match with `rounds` are, and not the race. */
  turn?: boolean;
}

/** The rules of a solved game are settled. */
type Settled<Options> = Omit<Options, "set" | "dice">;

const solvedGames = new Handles<SolvedHandle>("SolvedGame");

const solvedOf = (handle: SolvedHandle): SolvedGame =>
  solvedGames.give(Object.create(SolvedGame.prototype), handle);

/** Solves the race or the card of some rules or, if they have neither, their turn. */
export function solve(rules: O.Source, options?: SolveOptions): SolvedGame {
  const [callbacks, keywords] = readOptions({ rules }, options);
  const json = toJson(keywords);
  return solvedOf(listening(callbacks, (listener) => SolvedHandle.solve(json, listener, false)));
}

function use<T>(solved: SolvedGame, call: (handle: SolvedHandle) => T): T {
  return callWasm(() => call(solvedGames.of(solved)));
}

/**
 * What {@link solve} gives. A value is what the player whose turn it is can expect with the best
 * play: in a race the chance to win, and otherwise the mean final score.
 */
export class SolvedGame {
  private constructor() {
    throw new HotdiceError({ kind: "input", message: "a `SolvedGame` is made by `solve(rules)`" });
  }

  /** Reads what {@link save} gave. If another release saved it, it may be solved again. */
  static load(bytes: Uint8Array | ArrayBuffer, callbacks?: O.Callbacks): SolvedGame {
    const load = (view: Uint8Array) =>
      solvedOf(
        listening(onlyCallbacks(callbacks), (listener) => SolvedHandle.load(view, listener)),
      );
    if (ArrayBuffer.isView(bytes))
      return load(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
    if (Object.prototype.toString.call(bytes) === "[object ArrayBuffer]")
      return load(new Uint8Array(bytes));
    throw wrongKeyword(
      "bytes",
      `expected a Uint8Array or an ArrayBuffer, and got ${quoted(bytes)}`,
    );
  }

  /** What its values are. */
  get measure(): R.BotGrade["measure"] {
    return JSON.parse(use(this, (handle) => handle.measure()));
  }

  /** What the start of a race or a card is worth to the first player, or else the mean of a turn. */
  get startValue(): number {
    return solvedGames.of(this).start_value();
  }

  /** A new match of this game: for two in a race, and otherwise for one. */
  start(seed?: number): Match {
    return matchOf(solvedGames.of(this).start(seedOf(seed)));
  }

  /** What a match is worth to its mover. Once it is over, that is the mover's result. */
  value(match: Match): number {
    return use(this, (handle) => handle.value(matches.of(match)));
  }

  /** The same after each legal action, by its index. */
  actionValues(match: Match): Float64Array {
    return use(this, (handle) => handle.action_values(matches.of(match)));
  }

  /** The index of the best action. Of those that are worth the same, it is the first. */
  best(match: Match): number {
    return use(this, (handle) => handle.best(matches.of(match)));
  }

  /**
   * The value of a situation, which is given as to `advise`. With no `roll`, `left` or `offer`, the
   * whole hand is about to be thrown.
   */
  valueAt(
    situation: Omit<Settled<O.AdviseOptions>, keyof O.Callbacks | keyof O.Solving> & {
      roll?: O.Dice;
    } = {},
  ): number {
    if (!isOptions(situation)) throw wrongKeyword("situation", "expected an object of keywords");
    return use(this, (handle) => handle.value_at(toJson(situation)));
  }

  /** The same for many situations at once. */
  values(situations: Situations): Float64Array {
    return valuesOf(solvedGames.of(this), situations);
  }

  /** A player of this game, such as `"easy"`, `"medium"`, `"hard"`, `"wins:40%"` or `"optimal"`. */
  computer(strategy: string, callbacks?: O.Callbacks): Computer {
    const [handle, name] = [solvedGames.of(this), asText(strategy)];
    return computerOf(
      listening(onlyCallbacks(callbacks), (listener) => handle.computer(name, listener, false)),
    );
  }

  /** As `advise`, with no second solve. In a race the options must give the `scores`. */
  advise<F extends Choice = undefined>(
    roll: O.Dice,
    options?: Formatted<Settled<O.AdviseOptions>, F>,
  ): Answer<R.AdviseResult, F> {
    return ask("advise", { roll }, options, { solved: solvedGames.of(this) });
  }

  /** As `grade`, with no second solve. This game settles whether a race or a turn is graded. */
  grade<F extends Choice = undefined>(
    bot: Bot | string,
    options?: Formatted<Omit<Settled<O.GradeOptions>, "player" | "game">, F>,
  ): Answer<R.BotGrade, F> {
    return askForGrade({}, bot, options, { solved: solvedGames.of(this) });
  }

  /** As `gradeLog`, with no second solve. */
  gradeLog<F extends Choice = undefined>(
    matches: Log,
    options?: Formatted<Omit<Settled<LogOptions>, "rules">, F>,
  ): Answer<R.LogGrade, F> {
    return askForLogGrade(matches, options, { solved: solvedGames.of(this) });
  }

  /** As `exportGame`, with no second solve. */
  export<F extends Choice = undefined>(
    options?: Formatted<Settled<O.ExportOptions>, F>,
  ): Answer<R.Export, F> {
    return ask("export", {}, options, { solved: solvedGames.of(this) });
  }

  /** The rules and the solve, which {@link load} of any later release reads. */
  save(): Uint8Array {
    return use(this, (handle) => handle.save());
  }

  /** Gives its memory back now. Its computer players keep what they need. */
  free(): void {
    solvedGames.free(this);
  }
}
