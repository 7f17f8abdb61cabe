// Generated: do not edit. Run `UPDATE_GENERATED=1 cargo test --test generated`.
// The keywords of the questions. A keyword is the command's flag, with underscores.

import type {
  Assignments,
  Callbacks,
  Dice,
  Inventory,
  OneOrMore,
  Saving,
  Setting,
  Throwing,
} from "./values.js";

export type * from "./values.js";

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

export interface Common extends Callbacks {
  /** Change a param, or a setting such as game.goal=4000. */
  set?: Assignments<Setting>;
  /** Play with a hand of N dice; with A..B, tables cover A to B dice. */
  dice?: number | readonly [number, number] | string;
}

export interface Engines {
  /** Compare this engine, and not the rules' own: greedy, pipeline, longest or greedy-recount. */
  engine?: OneOrMore<Engine>;
}

export interface Players {
  /** A player's strategy, once for each of 1 to 8 players, in playing order. */
  player?: OneOrMore<string>;
  /** Simulate so many players, who all play the one strategy given, or else max-points. */
  players?: number;
  /** How many games to play. The default is 100000. */
  games?: number;
  /** The same seed gives the same games, on any number of threads. The default is 1. */
  seed?: number;
}

export interface Limits {
  /** Solve a game even if it is past the limits on memory and work. */
  no_limit?: boolean;
}

export interface Solving extends Limits {
  /** Neither read nor write the cache of solved games. */
  no_cache?: boolean;
}

export interface ReviewOptions extends Common, Solving, Saving {
  /**
   * How many games to play for each number of players. The default is as many as take about a
   * second in all.
   */
  games?: number;
  /** The same seed gives the same games, on any number of threads. The default is 1. */
  seed?: number;
  /**
   * Solve the race for two, and the turn without each rule, even if that takes more than a second
   * or so.
   */
  full?: boolean;
}

export interface AnalyzeOptions extends Common, Engines, Saving {
  /** Leave a card unsolved, which takes far longer than all the rest. */
  skip_card?: boolean;
}

export interface TableOptions extends Common, Engines, Saving {
  /**
   * Give each exact figure as a fraction in one cell, such as 5/216. CSV keeps its two parts in
   * columns of their own.
   */
  fractions?: boolean;
}

export interface ScoreOptions extends Common, Engines {
  /** List every partition. */
  all?: boolean;
  /** Score the dice as a keep: all of them must score. */
  keep?: boolean;
  /** Score with this combination only. */
  combo?: string;
  /** The dice that were set aside in earlier throws, under rules that use `held`. */
  held?: Dice;
}

export interface CheckOptions extends Common, Saving, Throwing {
  /** Check the scores of keeps: every die must score, or the answer is 0. */
  keep?: boolean;
  /** Score each roll in this combination alone. */
  combo?: string;
  /** The column of the score, by its heading or its place from 1. */
  score_column?: string | number;
  /** The column that names each row's combination, or `none`. */
  category_column?: string | number;
  /** Say which combination a name in the column of categories stands for. */
  category?: Assignments<string>;
  /** The column of the dice; for a column a die, give several or 1..5. */
  dice_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}

export interface TurnOptions extends Common, Limits, Saving {
  /** Also find the best chance to end the turn with this total or more. */
  target?: number;
  /** Also find the exact mean of a strategy, named as for `simulate`. */
  player?: OneOrMore<string>;
  /** Also give the figures as exact fractions, where a turn has a last throw, as with re-rolls. */
  fractions?: boolean;
  /** Play with these dice: [[die]] entries or an inventory table, or `fair`. */
  hand?: Inventory;
  /** The column of the names, by its heading or its place from 1. */
  name_column?: string | number;
  /** The column of the number owned, or `none` for one of each. */
  count_column?: string | number;
  /** The column of the joker's face or weight, or `none`. */
  wild_column?: string | number;
  /** The column that lists the weights; for a column a face, give several or 2..7. */
  weight_column?: OneOrMore<string | number>;
  /** The column that lists each die's faces; for a column a side, give several or 2..7. */
  face_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}

export interface GameOptions extends Common, Solving, Saving {
  /**
   * Also find the length of a race, and how often optimal play beats the turn strategy; on a card,
   * the spread, the boxes, the bonuses, greedy play and the distribution, and with a `target` the
   * chance of every other.
   */
  full?: boolean;
  /** On a card, also find the best chance of this final score or more. */
  target?: number;
  /** On a small card, 2 also finds the first player's chance when both play to win. */
  players?: number;
  /** Give the first player these dice: [[die]] entries or an inventory table, or `fair`. */
  hand?: Inventory;
  /**
   * Give the second player these dice, and find each side's chance. The default is the same dice.
   */
  versus?: Inventory;
  /** The column of the names, by its heading or its place from 1. */
  name_column?: string | number;
  /** The column of the number owned, or `none` for one of each. */
  count_column?: string | number;
  /** The column of the joker's face or weight, or `none`. */
  wild_column?: string | number;
  /** The column that lists the weights; for a column a face, give several or 2..7. */
  weight_column?: OneOrMore<string | number>;
  /** The column that lists each die's faces; for a column a side, give several or 2..7. */
  face_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}

export interface AdviseOptions extends Common, Solving {
  /** The turn total before this roll. The default is 0. */
  total?: number;
  /** With no roll: should you bank the `total`, or throw so many dice? */
  left?: number;
  /** Play only to end the turn with this total or more; values are then chances of that. */
  target?: number;
  /** On a card, play only for this final score or more; values are then chances of that. */
  final?: number;
  /** With re-rolls, play only for this box to fit; values are then chances of that. */
  box?: string;
  /**
   * Your banked score, and those of 1 to 7 opponents in the order in which they move after you;
   * values are then chances to win, not points.
   */
  scores?: readonly number[];
  /** Your busts in a row so far and then the opponents', under rules with a penalty. */
  busts?: number | readonly number[];
  /** With unlike dice: the place in the rule file of each die of the roll, from 1. */
  hand?: readonly number[] | string;
  /** The re-rolls made so far in this turn; 0 is the first throw. The default is 0. */
  rerolls?: number;
  /** The repeats, such as extra yahtzees, for which the card has been paid. The default is 0. */
  repeats?: number;
  /** The same for each opponent's card, in the order of those. */
  their_repeats?: OneOrMore<number>;
  /** Under piggybacking, with no roll: should you take over so many dice with the `total`? */
  offer?: number;
  /**
   * Your seat from 1, under rules that finish the round. The default is the first, or the last if
   * an opponent has reached the goal.
   */
  seat?: number;
  /** A counter's value now, such as saves=1, or the opponent's, such as their_saves=0. */
  counter?: Readonly<Record<string, number>>;
  /**
   * The trigger whose `reroll`, `change` or `add` has led to this roll. Only later ones are asked.
   */
  after?: string;
  /**
   * Also give each value as an exact fraction, where it is one turn's and that has a last throw.
   */
  fractions?: boolean;
  /**
   * The dice that have left the hand since it was last whole, under rules that use `held`; with
   * re-rolls, those that were held and must stay.
   */
  held?: Dice;
  /** The boxes that are filled, each with its points. */
  card?: Readonly<Record<string, number>>;
  /** An opponent's whole card; values are then chances to win (repeats, once for each opponent). */
  their_card?: OneOrMore<Readonly<Record<string, number>>>;
}

export interface SimulateOptions extends Common, Players, Solving, Saving {
  /** Also find the `game.start` that gives every seat the same chance. */
  even_seats?: boolean;
  /** Also tell one game between these players, throw by throw. */
  show?: boolean;
  /** Give every player these dice: [[die]] entries or an inventory table, or `fair`. */
  hand?: Inventory;
  /** The column of the names, by its heading or its place from 1. */
  name_column?: string | number;
  /** The column of the number owned, or `none` for one of each. */
  count_column?: string | number;
  /** The column of the joker's face or weight, or `none`. */
  wild_column?: string | number;
  /** The column that lists the weights; for a column a face, give several or 2..7. */
  weight_column?: OneOrMore<string | number>;
  /** The column that lists each die's faces; for a column a side, give several or 2..7. */
  face_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}

export interface GradeOptions extends Common, Solving, Saving {
  /** Grade one of the strategies of `simulate`. */
  player?: string;
  /** Grade the chance to win the race against the best play, and not the mean of one turn. */
  game?: boolean;
  /** The bot's seat in that race, 1 or 2. The default is the first. */
  seat?: number;
  /**
   * Grade by a sample of so many games or turns, and not exactly. The bot may then play at random.
   */
  games?: number;
  /** The seed of a sample's dice. The default is 1. */
  seed?: number;
  /** List so many of the costliest mistakes. The default is 10. */
  top?: number;
  /** Fail if the bot costs more than this: points or, in a race, a chance from 0 to 1. */
  max_cost?: number;
}

export interface GradeLogOptions extends Common, Solving, Saving {
  /** The column of the dice that were kept or held. */
  keep_column?: string | number;
  /** The column of what the player did next, such as bank or throw. */
  action_column?: string | number;
  /** The column of the box that was filled. */
  box_column?: string | number;
  /** The column that names the player, or `none`. */
  player_column?: string | number;
  /** The column that tells one game from the next, or `none`. */
  game_column?: string | number;
  /** The column of the dice thrown; for a column a die, give several or 3..8. */
  roll_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}

export interface ExportOptions extends Common, Solving, Saving {
  /** List the decisions of so many games of the best play. The default is 1000. */
  games?: number;
  /** The seed of their dice. The default is 1. */
  seed?: number;
}

export interface BalanceOptions extends Common, Engines, Solving, Saving {}

export interface CompareOptions extends Common, Players, Solving, Saving {
  /** Also solve each game, for the first player's edge and the length. */
  game?: boolean;
  /** Leave cards unsolved, which take far longer than throws and turns. */
  skip_card?: boolean;
}

export interface SweepOptions extends Common, Players, Limits, Saving {
  /**
   * A param, a setting or `players`, and its values as A..B:STEP, as A,B,C or as both. Several make
   * a grid, in which the last varies fastest.
   */
  vary: Assignments<OneOrMore<Setting>>;
  /** Also solve each variant's game, for `first_player_wins`. */
  game?: boolean;
  /** With `game`, also find its length, as `expected_turns`. */
  full?: boolean;
  /** Give only the five variants nearest to a figure, nearest first. */
  target?: Readonly<Record<string, number>> | string;
  /** Work out only share I of N; the shares' rows together are the whole. */
  shard?: string;
}

export interface LoadoutOptions extends Common, Limits, Saving {
  /** The dice owned. Rules with badges need none. */
  inventory?: Inventory;
  /** What to rank by. The default is the card or the game if the rules have one, else the turn. */
  by?: "throw" | "turn" | "card" | "game";
  /** How many hands to list. The default is 10. */
  top?: number;
  /** Allow any number of fair dice, not only as many as the inventory lacks. */
  fair?: boolean;
  /** Rank only this many likely hands, which is quicker but may miss the best. */
  shortlist?: number;
  /** The column of the names, by its heading or its place from 1. */
  name_column?: string | number;
  /** The column of the number owned, or `none` for one of each. */
  count_column?: string | number;
  /** The column of the joker's face or weight, or `none`. */
  wild_column?: string | number;
  /** The column that lists the weights; for a column a face, give several or 2..7. */
  weight_column?: OneOrMore<string | number>;
  /** The column that lists each die's faces; for a column a side, give several or 2..7. */
  face_column?: OneOrMore<string | number>;
  /** Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented. */
  skip_rows?: OneOrMore<string | number>;
  /** Read these rows, though they are hidden or look like a comment or a total. */
  read_rows?: OneOrMore<string | number>;
  /** What parts the columns: one character, or `tab`. */
  delimiter?: string;
  /** The mark before decimals. */
  decimal?: "point" | "comma";
}
