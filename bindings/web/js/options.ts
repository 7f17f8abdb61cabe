// The arguments and keywords of the questions. A keyword is the command's flag, with underscores.

import type { Face, Rules } from "./rules.js";

/** A preset's name, `Rules` or, in Node, the path of a rule file. */
export type Source = string | Rules;
/** Dice, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. */
export type Dice = string | readonly Face[];
/** `[[die]]` entries as text or, in Node, the path of a `.toml` file of them. Or else `"fair"`. */
export type Inventory = string | { toml: string };
export type Setting = number | bigint | boolean | string;
export type Engine = "greedy" | "pipeline" | "longest" | "greedy-recount";
export type Format = "table" | "csv" | "json" | "md";
export type TableName =
  | "summary"
  | "rolls"
  | "engines"
  | "differences"
  | "distribution"
  | "combinations"
  | "sizes"
  | "grid"
  | "scoring-dice"
  | "keeps";

type OneOrMore<T> = T | readonly T[];

/** Callbacks that hear of the work. If one throws, the work stops and the question throws that. */
export interface Callbacks {
  /** Gets the present task, and the share of it that is done, from 0 to 1. */
  progress?: (task: string, share: number) => void;
  /** Gets what was passed over or assumed. By default that is a warning named `HotdiceNote`. */
  note?: (message: string) => void;
  /** Gets what is probably not as it was meant. By default it is a `HotdiceWarning`. */
  warn?: (message: string) => void;
}

/** The keywords of every question. */
export interface Common extends Callbacks {
  /** Changes params or settings: `{ straight: 2000, "game.goal": 4000 }`. */
  set?: Readonly<Record<string, Setting>> | OneOrMore<string>;
  /** Plays with so many dice. With a pair, tables cover that range of sizes. */
  dice?: number | readonly [number, number] | string;
}

export interface Saving {
  /** Gets each file that the command would write, but for PNG. */
  out?: (name: string, text: string) => void;
}

export interface Engines {
  /** Compares these engines with the optimum, and not those of the rules. */
  engine?: OneOrMore<Engine>;
}

export interface Limits {
  /** Solves a game or a card even if it is past the stated limits. */
  no_limit?: boolean;
}

export interface Solving extends Limits {
  /** Neither looks for the game among those solved earlier, nor keeps it. */
  no_cache?: boolean;
}

export interface Players {
  /** Each player's strategy, in playing order, such as `"optimal"` or `"bank-at:350"`. */
  player?: OneOrMore<string>;
  /** Seats so many, who all play the one `player`, or else `"max-points"`. */
  players?: number;
  /** How many games to play. The default is 100,000. */
  games?: number;
  /** The same seed gives the same games. The default is 1. */
  seed?: number;
}

export interface AnalyzeOptions extends Common, Engines, Saving {
  /** Leaves a card unsolved, which takes far longer than all the rest. */
  skip_card?: boolean;
}

export interface TableOptions extends Common, Engines, Saving {}

export interface ScoreOptions extends Common, Engines {
  /** Lists every partition. */
  all?: boolean;
  /** Scores the dice as a keep, in which all must score. */
  keep?: boolean;
  /** Scores with the combination of this name alone. */
  combo?: string;
}

export interface CheckOptions extends Common, Saving {
  /** Checks the scores of keeps: every die must score, or the answer is 0. */
  keep?: boolean;
  /** Scores each roll in the combination of this name alone. */
  combo?: string;
  /** If false, a wrong scorer gives its verdict, and nothing is thrown. */
  throws?: boolean;
}

export interface TurnOptions extends Common, Saving {
  /** Also finds the best chance to end the turn with this total or more. */
  target?: number;
  /** Also finds the exact mean of these strategies. */
  player?: OneOrMore<string>;
  /** Plays with these dice. */
  hand?: Inventory;
}

export interface GameOptions extends Common, Solving, Saving {
  /** Also finds the length of a race or, on a card, the spread, the boxes and the distribution. */
  full?: boolean;
  /** Gives the first player these dice. */
  hand?: Inventory;
  /** Gives the second player these dice, and finds each side's chance. */
  versus?: Inventory;
}

export interface AdviseOptions extends Common, Solving {
  /** The turn total before this roll. */
  total?: number;
  /** With no roll, asks whether to bank `total` or to throw so many dice. */
  left?: number;
  /** Plays only to end the turn with this total or more. Values are then chances of that. */
  target?: number;
  /** Your banked score and the opponent's. Values are then chances to win. */
  scores?: readonly [number, number];
  /** Your busts in a row and the opponent's, under rules with a penalty. */
  busts?: number | readonly [number, number];
  /** With unlike dice, the place in the rule file of each die of the roll, from 1. */
  hand?: readonly number[] | string;
  /** The dice that have left the hand since it was last whole, or that were held and must stay. */
  held?: Dice;
  /** The re-rolls made so far in this turn. */
  rerolls?: number;
  /** The boxes that are filled, each with its points. */
  card?: Readonly<Record<string, number>>;
  /** The repeats, such as extra yahtzees, for which that card has been paid. */
  repeats?: number;
  /** Under piggybacking and with no roll, asks whether to take over so many dice. */
  offer?: number;
  /** Your seat, 1 or 2, under rules that finish the round. */
  seat?: number;
}

export interface SimulateOptions extends Common, Players, Solving, Saving {
  /** Also finds the `game.start` that gives every seat the same chance. */
  even_seats?: boolean;
  /** Gives every player these dice. */
  hand?: Inventory;
}

export interface BalanceOptions extends Common, Engines, Solving, Saving {}

export interface CompareOptions extends Common, Players, Solving, Saving {
  /** Also solves each game, for the first player's edge and the length. */
  game?: boolean;
  /** Leaves cards unsolved, which take far longer than all the rest. */
  skip_card?: boolean;
}

export interface SweepOptions extends Common, Players, Limits, Saving {
  /** The values of each param or setting: `{ straight: [1000, 1500] }`, `"straight=0..3000:50"`. */
  vary: Readonly<Record<string, OneOrMore<Setting>>> | OneOrMore<string>;
  /** Also solves each variant's game, for `first_player_wins`. */
  game?: boolean;
  /** With `game`, also finds its length, as `expected_turns`. */
  full?: boolean;
  /** Gives only the five variants nearest to a figure: `{ turn_points: 600 }`. */
  target?: Readonly<Record<string, number>> | string;
  /** Works out only one share of the grid, such as `"2/8"`. */
  shard?: string;
}

export interface LoadoutOptions extends Common, Limits, Saving {
  /** The dice owned. */
  inventory: Inventory;
  /** What to rank by. The default is the card or the game, and else the turn. */
  by?: "throw" | "turn" | "card" | "game";
  /** How many hands to list. The default is 10. */
  top?: number;
  /** Allows any number of fair dice, and not only as many as the inventory lacks. */
  fair?: boolean;
  /** Ranks only so many likely hands, which is quicker but may miss the best. */
  shortlist?: number;
}
