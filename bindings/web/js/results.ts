// Generated: do not edit. Run `UPDATE_GENERATED=1 cargo test --test generated`.
// The results of the questions. Their fields are the keys of the command's JSON.

/** A built-in rule set. */
export interface Preset {
  /** The name by which it is asked for. */
  name: string;
  /** The dice in a hand. */
  dice: number;
  /** What game it is. */
  about: string;
}

/**
 * A row of a table whose columns depend on the question. Where a figure has columns that end in
 * `_num` and `_den`, those hold its exact fraction as strings of digits.
 */
export type Row = Record<string, string | number | boolean | null>;

/** The turn of a player who has yet to open. */
export interface Opening {
  /** The mean of what it banks. */
  expected_points: number;
  /** The chance that it busts. */
  bust: number;
}

/** The total from which to bank with some dice left. */
export interface BankFrom {
  /** The busts in a row before this turn. */
  busts: number;
  /** The number of dice left to throw. */
  left: number;
  /** Where the dice differ, the places of those left in the rule file: `1,4,6`. */
  hand: string | null;
  /** Where it matters what was set aside, the fewest such dice that stand for this row. */
  held?: string;
  /** With a bag, the kinds of the dice that are set aside. */
  aside?: string;
  /** The counters that can change: `saves = 1, heat = 2`. */
  counters?: string;
  /** The least total to bank, unless throwing is best at every total that was solved. */
  bank_from: number | null;
  /** The chance that a throw of these dice busts. */
  bust: number;
}

/** A simpler way to play a turn or a card, and what it costs. */
export interface Habit {
  /** Which it is. */
  habit: "keep-most" | "fixed-total" | "both" | "greedy";
  /** The best total from which to bank whatever dice are left, if the habit has one. */
  bank_at: number | null;
  /** Points a turn in the long run or, on a card, the mean final score. */
  expected_points: number;
  /** What that loses beside the best play. */
  cost: number;
}

/** What one strategy makes of a turn. */
export interface PlayerMean {
  /** The strategy. */
  strategy: string;
  /** Points a turn in the long run, net of penalties, for a player who has opened. */
  expected_points: number;
  /** The share of turns that bust. */
  bust: number;
  /** What that loses beside the best turn. */
  cost: number;
}

/** A cell of a cheat sheet that goes by the dice held. */
export interface HeldEntry {
  /** The dice held that count. */
  held: string;
  /** The number of dice left to throw. */
  left: number;
  /** The total from which to bank. */
  bank_from: number | null;
  /** What a keep that leads here rates above its total, if that is below `bank_from`. */
  bonus: number;
}

/** Bounds on a number that a player can see. */
export interface SheetCondition {
  /** The number, in the words of the page. */
  of: string;
  /** The least that it may be. */
  at_least: number | null;
  /** The most that it may be. */
  at_most: number | null;
}

/** A line of the rating of a throw. */
export interface SheetRating {
  /** What it adds. */
  add: number;
  /** A number by which that is multiplied, in the words of the page. */
  times: string | null;
  /** It counts only if all of these hold. */
  when: SheetCondition[];
}

/** A few rules for a player at the table. Its JSON has the numbers in those rules too. */
export interface CheatSheet {
  /** What playing by it scores a turn in the long run, net of penalties. */
  expected_points: number;
  /** What that loses beside the best turn. */
  cost: number;
  /** The share of those turns that bust. */
  bust: number;
  /** The points that it counts against each die kept. */
  die_cost?: number;
  /** With so many dice thrown or fewer, it keeps the most points. */
  keep_most_up_to?: number;
  /**
   * By dice left, from one up. Under a penalty, a second list is for when a bust would bring it.
   */
  bank_from?: (number | null)[][];
  /** Where the dice held matter, an entry for each set of them and number of dice left. */
  by_held?: HeldEntry[];
  /** With re-rolls, the dice to hold. */
  holds?: string[];
  /** With re-rolls, the score from which to stop, by re-rolls made. */
  stop_from?: (number | null)[];
  /** It banks if all the conditions of any one list hold, unless that would be a bust. */
  bank_when?: SheetCondition[][];
  /** What a way that ends the turn rates for each point that it scores. */
  end_rating?: number;
  /** What a way that leads to a throw rates is the sum of these. */
  throw_ratings?: SheetRating[];
}

/** The chances of one combination in a turn of re-rolls. */
export interface CombinationChances {
  /** Its name. */
  combination: string;
  /** The chance that it fits the last roll of the turn that scores most. */
  available: number;
  /** The chance that this turn scores it. */
  used: number;
  /** The best chance that it fits the last roll, for a player who wants nothing else. */
  alone: number;
}

/** The chance that a turn, or a card, ends on a total. */
export interface TotalOdds {
  /** The total. */
  total: number;
  /** The chance of exactly this total. */
  probability: number;
  /** The chance of this total or more. */
  at_least: number;
}

/** The chance of ending a turn, or a card, with a total or more, by two ways of playing. */
export interface TargetOdds {
  /** The total. */
  target: number;
  /** For a player who plays for that alone. */
  target_chance: number;
  /** For one who plays for the most points on average. */
  at_least: number;
}

/** The exact chance of one combination in a turn of re-rolls. */
export interface CombinationFraction {
  /** Its name. */
  combination: string;
  /** The best chance that it fits the last roll, for a player who wants nothing else. */
  alone: string;
}

/** The exact chance that a turn ends on a total. */
export interface TotalFractions {
  /** The total. */
  total: number;
  /** The chance of exactly this total. */
  probability: string;
  /** The chance of this total or more. */
  at_least: string;
}

/** The exact chance of a total or more, by two ways of playing. */
export interface TargetFractions {
  /** The total. */
  target: number;
  /** For a player who plays for that alone. */
  target_chance: string;
  /** For one who plays the turn that scores most on average. */
  at_least: string;
}

/** The figures of a turn that have the same names, as exact fractions. */
export interface TurnFractions {
  /** The mean of the turn that scores most. */
  expected_points: string;
  /** The chance that it busts. */
  bust: string;
  /** The total. */
  target?: number;
  /** For a player who plays for that alone. */
  target_chance?: string;
  /** For one who plays the turn that scores most on average. */
  at_least?: string;
  /** Under `[reroll]`, each combination in file order. */
  combinations: CombinationFraction[];
  /** Each total of the turn that scores most, lowest first. */
  distribution: TotalFractions[];
  /** Each target, lowest first. */
  targets: TargetFractions[];
}

/** What `turn` finds. */
export interface TurnResult {
  /** Points a turn in the long run, net of penalties, for a player who has opened. */
  expected_points: number;
  /** The share of turns that end in a bust. */
  bust: number;
  /** The most by which cutting off the turn total can have moved the expected points. */
  error: number;
  /** The highest total that was followed. */
  cut: number | null;
  /** Whether the rules have no `[turn]` and no `[reroll]`, so that a turn is one throw. */
  one_throw: boolean;
  /** The total. */
  target?: number;
  /** For a player who plays for that alone. */
  target_chance?: number;
  /** For one who plays for the most points on average. */
  at_least?: number;
  /** What the figures show. */
  findings: string[];
  /** The turn of a player who has yet to open, where the rules ask more of it. */
  opening: Opening | null;
  /** When to bank. */
  strategy: BankFrom[];
  /** What simpler ways to play score. */
  habits: Habit[];
  /** What each of the players that were given scores. */
  players?: PlayerMean[];
  /** A way to play that fits on one page, if it was asked for and the turn has choices. */
  cheat_sheet?: CheatSheet;
  /** Under `[reroll]`, the chances of each combination, in file order. */
  combinations?: CombinationChances[];
  /**
   * The chance of each total in the turn that scores most, lowest first, with a bust as 0 and
   * before any penalty.
   */
  distribution: TotalOdds[];
  /** The best chance of each total or more, lowest first. A turn of one throw has none. */
  targets: TargetOdds[];
  /** The figures as exact fractions, if those were asked for. */
  fractions?: TurnFractions;
}

/** What a box holds at the end of a game. */
export interface BoxOdds {
  /** The name of its combination. */
  box: string;
  /** Its mean points. */
  mean: number;
  /** The chance that it holds 0. */
  zero: number;
  /** Its mean points with greedy play. */
  greedy_mean: number;
  /** The chance that it then holds 0. */
  greedy_zero: number;
}

/** Points that belong to no box. */
export interface BonusOdds {
  /** `bonus` or `repeat`, as the rule file has it. */
  bonus: string;
  /** The chance that a game pays it at least once. */
  chance: number;
  /** Its mean points in a game. */
  mean: number;
  /** That chance with greedy play. */
  greedy_chance: number;
  /** That mean with greedy play. */
  greedy_mean: number;
}

/** A game on a card. The spread and the tables are of play for the best mean, and need `full`. */
export interface Card {
  /** The mean final score. */
  expected_points: number;
  /** Its standard deviation. */
  std_dev: number | null;
  /** The least score that half of all games do not pass. */
  median: number | null;
  /** How many states were solved. */
  states: number;
  /** The total. */
  target?: number;
  /** For a player who plays for that alone. */
  target_chance?: number;
  /** For one who plays for the most points on average. */
  at_least?: number;
  /** With two players, the first one's chance when both play to win. A tie counts as half a win. */
  first_player_wins?: number;
  /** What the figures show. */
  findings: string[];
  /** Each box, in file order. */
  boxes: BoxOdds[] | null;
  /** The card's `bonus`, and its `repeat` if that pays anything. */
  bonuses: BonusOdds[] | null;
  /** What greedy play scores. */
  habits: Habit[] | null;
  /** The chance of each final score, lowest first, unless that would take too much memory. */
  distribution: TotalOdds[] | null;
  /** With a target, the best chance of every final score or more, lowest first. */
  targets?: TargetOdds[];
}

/** What `analyze` finds. */
export interface AnalyzeResult {
  /** The name of the rules. */
  name: string;
  /** What the figures show: first a throw, then the engines, and last any turn and card. */
  findings: string[];
  /** The table `summary`. */
  summary: Row[];
  /** The table `engines`. */
  engines: Row[];
  /** The best turn, if the rules have a `[turn]` or `[reroll]` and it could be solved. */
  turn: TurnResult | null;
  /** The card with all its figures, if the rules have one and it is soon solved. */
  card?: Card;
  /** The files that hold this result. It is empty until whoever saves them fills it in. */
  files: string[];
}

/** Dice that score together. */
export interface Combination {
  /** Its name in the rule file. */
  name: string;
  /** The dice that it takes. */
  dice: string;
  /** What it pays. */
  points: number;
}

/** A partition, and what it counts for. */
export interface Partition {
  /** The points. As a keep, a partition that leaves a die unused has none. */
  points: number;
  /** The combinations taken. */
  combinations: Combination[];
  /** The dice in no combination. */
  unused: string;
}

/** What `score` finds. */
export interface ScoreResult {
  /** The roll, which is sorted unless its order matters. */
  dice: string;
  /** The most points. */
  optimal: number;
  /** Whether the roll is a bust. */
  bust: boolean;
  /** The partition that scores most. */
  partition: Partition;
  /** The points that each engine gives. */
  engines: Record<string, number>;
  /** The partition that each engine takes. */
  engine_partitions: Record<string, Partition>;
  /** If the dice were scored as a keep, whether they are a legal one. */
  legal?: boolean;
  /** Every partition, best first, if they were asked for. */
  partitions?: Partition[];
  /** The strongest `effect` of the combinations that fit, such as `wipe`. */
  effect?: string;
  /** The combination that has it. */
  effect_of?: string;
  /** Says which rules play no part in the score of a roll that stands alone, if any. */
  left_out?: string;
}

/** What a scorer's differences come to in throws of `n` dice. */
export interface Effect {
  /** The number of dice. */
  n: number;
  /** The chance of a throw that it gets wrong. */
  share: number;
  /** The points that it pays too few, on average over all throws. */
  lost: number;
  /** The points that it pays too many. */
  gained: number;
}

/** Something that gives the answers that a scorer gives. */
export interface Match {
  kind: "constant" | "keeps" | "rolls" | "set" | "engine" | "preset";
  /** The one score of a `constant`. */
  score?: number;
  /** For `set`, each param that differs, with its value. */
  params?: Record<string, number>;
  /** The name of the engine. The name of the preset. */
  name?: string;
  /** How many rolls it still scores otherwise. */
  differing?: number;
}

/** The differences that have one cause. */
export interface Cause {
  /** The name of the cause. */
  cause: string;
  /** The combination that it is about. */
  combination: string | null;
  /** How many rolls it explains. */
  rolls: number;
  /** The first of them, in table order. */
  smallest: string;
  /** The cause in words, with that roll scored rightly and by the scorer. */
  text: string;
}

/** A roll that a scorer gets wrong. */
export interface Mismatch {
  /** The dice, in the first order in which the scorer got them wrong. */
  dice: string;
  /** The right score. */
  optimal: number;
  /** The scorer's. */
  score: number;
  /** The name of its cause, such as `never-scored`. */
  cause: string;
  /** The combination that its row of a results file names. */
  category?: string | null;
}

/** Whether a scorer is right and, if not, why. */
export interface Verdict {
  /** How many distinct rolls were checked. */
  checked: number;
  /** How many of them the scorer got wrong. */
  differing: number;
  /** How many answers there were, counting each order of a roll. */
  answers: number;
  /** How many of the rolls that the hand can show were checked. */
  covered: number;
  /** How many rolls the hand can show. */
  rolls: number;
  /** The paragraphs that open the diagnosis. */
  summary: string[];
  /** What the differences come to, with the most dice that have any. */
  effect: Effect | null;
  /** What gives the very same answers as a wrong scorer. */
  matches: Match[];
  /** If nothing does, what comes nearest and explains most of the differences. */
  near_matches: Match[];
  /** The differences by cause, the commonest first. */
  causes: Cause[];
  /** The distinct rolls that it got wrong, in table order. */
  differences: Mismatch[];
}

/**
 * A race to a goal, between two players who both play to win. An optional figure that was asked for
 * and cannot be found is null, and a warning says why.
 */
export interface Race {
  /** The chance that the player who starts wins. */
  first_player_wins: number;
  /** The most by which any state's chance may differ from what one more turn of play gives it. */
  error: number;
  /** The points for the second player that bring the first's chance nearest a half. */
  head_start: number;
  /** That chance. */
  first_player_wins_with_head_start: number;
  /** The turns in a game, both players' together. It needs `full`, unless a turn is one throw. */
  expected_turns: number | null;
  /** With `full` and the same dice, how often optimal play beats the turn that scores most. */
  optimal_beats_max_points: number | null;
  /** The same, when the optimal player starts. */
  moving_first: number | null;
  /** The same, when the other starts. */
  moving_second: number | null;
  /** Whether the rules have no `[turn]` and no `[reroll]`, so that nobody has a choice. */
  one_throw: boolean;
  /** The chance that the player who does not start wins. */
  second_player_wins: number;
  /** With `versus`, the chance that those dice win when they start. */
  versus_wins_moving_first: number | null;
}

/** A keep, and what to do after it. */
export interface Advice {
  /** The dice to keep, or to hold. */
  keep: string;
  /** What they score. */
  points: number;
  /** The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure. */
  total: number;
  /** How many dice there then are to throw. */
  left: number;
  /** What to do next. */
  action: "bank" | "throw" | "bust" | "reroll" | "score" | "win";
  /** On a card, the box to fill. */
  box: string | null;
  /** What that is worth, with the best play from there on. */
  value: number;
  /** How much less that is than the best option's value: 0 if the two tie. */
  gives_up: number;
  /**
   * On a card that is played for a chance, the mean final score if it is played for that after
   * this.
   */
  mean?: number;
  /** The value as an exact fraction, if that was asked for. */
  fraction?: string;
  /** Where the dice differ, the places in the rule file of those left to throw: `1,4,6`. */
  hand?: string;
  /** Their names. */
  hand_names?: string;
  /** The optional triggers to use, in order. */
  triggers?: string[];
  /** The dice that those throw again, turn or release. */
  picked?: string;
}

/** The best chance of one box from here to the end of the turn. */
export interface BoxChance {
  /** The name of its combination. */
  box: string;
  /** The chance that it fits the last roll, for a player who wants nothing else. */
  chance: number;
  /** The same as an exact fraction, if that was asked for. */
  fraction?: string;
}

/** What `advise` finds. */
export interface AdviseResult {
  /** What the values are. */
  measure: "expected_points" | "win_chance" | "final_score" | "target_chance" | "box_chance";
  /** The total that is played for, if one was given. */
  target?: number;
  /** The final score that is played for, if one was given. */
  final?: number;
  /** The box that is played for, if one was given. */
  box?: string;
  /** That of the best option, or of the bust. */
  value: number;
  /** The same as an exact fraction, if that was asked for. */
  fraction?: string;
  /**
   * Against other cards or several opponents: whether all are taken to play to win. Otherwise the
   * advice is the best reply to opponents who play for points.
   */
  exact?: boolean;
  /**
   * On a card that is played for a chance, the place from 0 of the option that play for the mean
   * takes. The advice differs from such play unless it is 0.
   */
  for_the_mean?: number;
  /** Whether the roll is a bust. */
  bust: boolean;
  /** Whether advice that plays for points ignores a total that would reach the goal. */
  reaches_goal: boolean;
  /** Under rules with an `opening`, whether the advice is for a player who has opened. */
  opened?: boolean;
  /**
   * Every keep with every action that it allows, or every hold and every box, best first. For an
   * offer they are two throws with nothing kept: one that takes it, and one that starts afresh from
   * a total of 0. With dice `left` and no roll, they are a bank and a throw.
   */
  options: Advice[];
  /** Where a box is played for, the chance of each open one, in file order. */
  boxes?: BoxChance[];
  /**
   * The `effect` that ends the turn, if a combination with one fits: `bust`, `wipe` or, when
   * playing to win, `win`. There are then no options.
   */
  effect?: string;
  /** Sentences on what was assumed, or left out. */
  remarks?: string[];
  /** Under `[reroll]`, how many the player has left. */
  rerolls_left?: number;
}

/** How one simulated player did. */
export interface PlayerResult {
  /** The player's seat, from 1. */
  player: number;
  /** The player's strategy. */
  strategy: string;
  /** The share of games won. */
  wins: number;
  /** The low end of its interval. */
  wins_low: number;
  /** The high end. */
  wins_high: number;
  /** The mean points a turn, net of penalties, if the player ever had a turn. */
  turn_points: number | null;
  /** Half the width of its interval. */
  turn_points_margin: number | null;
  /** The share of turns that bust or, on a card, that write a 0. */
  bust: number | null;
  /** On a card, the share of games in which the player shared the highest score. */
  ties?: number;
  /** On a card, the mean final score. */
  score?: number;
  /** Half the width of its interval, if there was more than one game. */
  score_margin?: number | null;
}

/** A figure of some simulated games, with the 95% interval of its true value. */
export interface Estimate {
  /** The figure in these games. */
  value: number;
  /** The low end of its interval, unless the games were too few to give one. */
  low: number | null;
  /** The high end, likewise. */
  high: number | null;
}

/** The `game.start` that came nearest to giving every seat the same share of the games. */
export interface EvenSeats {
  /** The score that each seat starts with. */
  start: number[];
  /** The share of games that each then wins, with the same seed. */
  wins: Estimate[];
}

/**
 * All that a player does up to the next throw or the end of the turn. It displays as a player would
 * type it, such as `keep 1 5, bank`.
 */
export interface LegalAction {
  /** Its place among the legal actions, from 0. */
  index: number;
  /** The dice to keep, or to hold. */
  keep: string;
  /** What they score. */
  points: number;
  /** The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure. */
  total: number;
  /** How many dice there then are to throw. */
  left: number;
  /** What to do next. */
  action: "bank" | "throw" | "bust" | "reroll" | "score" | "win";
  /** On a card, the box to fill. */
  box?: string;
  /** Where the dice differ, the places in the rule file of those left to throw: `1,4,6`. */
  hand?: string;
  /** Their names. */
  hand_names?: string;
  /** The optional triggers to use, in order. */
  triggers?: string[];
  /** The dice that those throw again, turn or release. */
  picked?: string;
  /** Under `piggyback`, whether this takes over what the last bank left. */
  offer?: boolean;
}

/** A throw or an action that was taken. */
export interface Step {
  /** The player whose turn it was, from 0. */
  mover: number;
  /** The dice that were thrown, if it was a throw. */
  roll?: string;
  /** The action, if it was one. */
  action?: LegalAction;
  /** Whether it ended the turn. */
  ends_turn: boolean;
  /** Each player's score after it. */
  scores: number[];
  /** What happened, in words that follow the player's name: "throws 2 3 4 and busts". */
  words: string;
}

/** What `simulate` finds. Intervals and margins are of the averages, at 95%. */
export interface SimulateResult {
  /** How many games were played. */
  games: number;
  /** Their seed. */
  seed: number;
  /**
   * Whether the rules have no `[turn]`, `[reroll]` or `[card]`, so that all strategies play alike.
   */
  one_throw: boolean;
  /** The mean number of turns in a game, all players' together. */
  turns: number;
  /** Half the width of its interval, if there was more than one game. */
  turns_margin: number | null;
  /**
   * On a card, the share of games in which two or more have the highest score. Nobody wins those.
   */
  ties?: number;
  /** How each player did, in playing order. */
  players: PlayerResult[];
  /** How long the games are, and how close. */
  statistics: Record<string, Estimate>;
  /** The `game.start` that evens the seats, if it was asked for. */
  even_seats?: EvenSeats;
  /** The steps of one game between these players, if that was asked for. */
  sample?: Step[];
}

/** All of a bot's mistakes that are alike. */
export interface MistakeKind {
  /** What the bot does, such as "banks where it should throw on". */
  kind: string;
  /** Their part of the cost. */
  share: number;
  /** How often one comes up. */
  frequency: number;
  /** In how many situations. */
  situations: number;
}

/**
 * The roll and the options that ask `advise` about a situation, under their keywords. Those at
 * their defaults are left out. It displays as the words that follow `hotdice advise RULES` in a
 * shell.
 */
export interface AdviseArguments {
  /** The dice. There are none for an offer. */
  roll: string;
  /** The turn total before them. */
  total?: number;
  /** The mover's score and the opponent's. */
  scores?: number[];
  /** Their busts in a row. */
  busts?: number[];
  /** The mover's seat, where that matters. */
  seat?: number;
  /** The place in the rule file of each die. */
  hand?: string;
  /** The dice that are held. */
  held?: string;
  /** The re-rolls made. */
  rerolls?: number;
  /** The dice that are offered. */
  offer?: number;
  /** The counters before the throw. */
  counter?: Record<string, number>;
  /** The trigger that has led to the roll. */
  after?: string;
  /** The boxes that are filled. */
  card?: Record<string, number>;
  /** The repeats that were paid. */
  repeats?: number;
}

/** A situation in which a bot does not take the best action. */
export interface Mistake {
  /** Its part of the cost, which is `frequency` times `loss`. */
  share: number;
  /** How often it comes up in a turn, or in a game where that is graded. */
  frequency: number;
  /** What it gives up each time. */
  loss: number;
  /** The situation, as the keywords of `advise`. */
  situation: AdviseArguments;
  /** The same, as the words that follow `hotdice advise RULES`. */
  advise: string;
  /** What the bot does. */
  chosen: LegalAction;
  /** What it should do. */
  best: LegalAction;
}

/** What `grade` finds. */
export interface BotGrade {
  /** What the figures are. */
  measure: "expected_points" | "win_chance" | "final_score" | "target_chance" | "box_chance";
  /** The bot's mean: of a turn, of a card, or of a race in which a win counts 1. */
  expected_points: number;
  /** In a race, the same under its own name. */
  win_chance?: number;
  /** The same figure for the best play. */
  optimal: number;
  /**
   * The difference. It is the sum of the shares of `kinds`, and of `mistakes` with `other_share`.
   */
  cost: number;
  /** Whether the bot was asked about every situation that it can come to. */
  exact: boolean;
  /** Half the width of the 95% interval of the cost, which is 0 if that is exact. */
  margin: number;
  /** How many games or turns were sampled, if it is not. */
  games?: number;
  /** How many situations the bot decided. */
  situations: number;
  /** Whether the cost is within `max_cost`, if that was given. */
  passed?: boolean;
  /** All the mistakes by their kind, costliest first. */
  kinds: MistakeKind[];
  /** The costliest situations. */
  mistakes: Mistake[];
  /** In how many other situations the bot went wrong. */
  other_mistakes: number;
  /** Their share of the cost. */
  other_share: number;
}

/** One player's results. `expected`, `luck` and `skill` add up to `result`. */
export interface PlayerGrade {
  /** The player's name. */
  player: string;
  /** How many games they played. */
  games: number;
  /** How many choices they had in all. */
  decisions: number;
  /** How many of those were mistakes. */
  mistakes: number;
  /** What their mistakes cost in a game. */
  cost: number;
  /** What the start of a game is worth with the best play. There is none against the leader. */
  expected: number | null;
  /**
   * What their throws brought beyond the average. In a race for two, the opponent's is taken off.
   */
  luck: number;
  /** Minus their cost. In a race for two, the opponent's cost is added. */
  skill: number;
  /** The share of races won, or the final score. */
  result: number;
}

/** A decision in a game that was played. */
export interface GradedDecision {
  /** Its game, from 1. */
  game: number;
  /** Its round in that game, from 1. */
  round: number;
  /** Its place among the steps of that game, from 0. */
  step: number;
  /** Who made it. */
  player: string;
  /** The situation, as the keywords of `advise`. */
  situation: AdviseArguments;
  /** The same, as the words that follow `hotdice advise RULES`. */
  advise: string;
  /** What the player did. */
  chosen: LegalAction;
  /** The best action, which is the same if that was as good as any. */
  best: LegalAction;
  /** What the game was then worth to the player. */
  value: number;
  /** How much more the best action is worth. */
  cost: number;
}

/** How often a face came up. */
export interface FaceCount {
  /** Who threw, or null for all players. */
  player: string | null;
  /** The name of the die. */
  die: string;
  /** The face. */
  face: string;
  /** How often it came up. */
  count: number;
  /** How many such dice were thrown. */
  thrown: number;
  /** Its chance under the rules. */
  chance: number;
  /** As for the whole log, which has the least of these. */
  p_value: number;
  /** The lowest true chance above its own that the test would find four times in five, if any. */
  could_show: number | null;
}

/** Whether some logged dice fit the odds of their rules. */
export interface DiceTest {
  /** How many dice were thrown. */
  thrown: number;
  /** At most so large a share of fair logs have a count as unusual as this one's most unusual. */
  p_value: number;
  /** Whether that is below 5%. */
  biased: boolean;
  /** Each face of each kind of die: of all players together, and then of each. */
  faces: FaceCount[];
}

/** What `grade_log` finds. */
export interface LogGrade {
  /** What the figures are. */
  measure: "expected_points" | "win_chance" | "final_score" | "target_chance" | "box_chance";
  /** How many games there are. */
  games: number;
  /** How many of them stop before their end. Their results are what they were worth there. */
  unfinished: number;
  /**
   * Whether some race has more than two players, each of whom is graded against the leader alone.
   */
  against_the_leader: boolean;
  /** How each player did, as means over their games. */
  players: PlayerGrade[];
  /** Every decision that had a choice, in order. */
  decisions: GradedDecision[];
  /** For each game, what it was worth to each seat at its start and after every step. */
  course: number[][][];
  /** The test of the dice. */
  dice: DiceTest;
}

/** What `export` finds. Its tables and its compact file are the documents of its report. */
export interface Export {
  /** What the values are. */
  measure: "expected_points" | "win_chance" | "final_score" | "target_chance" | "box_chance";
  /** That of the start of the game. */
  value: number;
  /** How many states there are at the start of a turn. */
  states: number;
  /** How many decisions the sample games have. */
  decisions: number;
  /** Whether there is a table of when to bank. */
  has_banks: boolean;
  /** Whether the compact file has the turn, from which the best action anywhere follows. */
  has_turn: boolean;
}

/** One question of a review, and its answer. */
export interface ReviewSection {
  /** Which it is. */
  topic: "length" | "seats" | "skill" | "decisions" | "comebacks" | "rules" | "play" | "changes";
  /** The question. */
  title: string;
  /** The answer. */
  findings: string[];
  /** Which of its figures are exact, and how the others were simulated. */
  method: string | null;
}

/** One figure of one rule set. */
export interface ReviewFigure {
  /** The name of the rules. */
  rules: string;
  /** What it measures. */
  figure:
    | "rounds"
    | "throws"
    | "first_seat"
    | "first_seat_to_win"
    | "head_start"
    | "best_play_wins"
    | "real_decisions"
    | "moves"
    | "comebacks"
    | "lead_changes"
    | "points_without"
    | "throws_without"
    | "points"
    | "bust"
    | "filled_in_turn"
    | "scored";
  /** How many play, if that matters. */
  players: number | null;
  /** The opponent, seat, rule or box that it is about, if any. */
  of: string | null;
  /** Its value. */
  value: number;
  /** The low end of its 95% interval, if it has one. */
  low: number | null;
  /** The high end. */
  high: number | null;
  /** How many games or turns were simulated for it. An exact figure has none. */
  sample: number | null;
}

/** What `review` finds. */
export interface ReviewResult {
  /** The answers in words. Of two versions they are about the second, and end with the changes. */
  sections: ReviewSection[];
  /** The figures of each version. */
  figures: ReviewFigure[];
  /** The same figures of some well-known presets, with the default options. */
  presets: ReviewFigure[];
}

/**
 * The part that a combination plays with the whole hand. Each change is the figure without this
 * combination, minus the figure with it.
 */
export interface Worth {
  /** Its name. */
  combination: string;
  /** The chance that it fits a throw. */
  available: number;
  /** The chance that the optimal partition holds it. */
  used: number;
  /** What its best-paying dice pay, on average over the throws that it fits, if any. */
  pays: number | null;
  /** The least of that. */
  pays_min: number | null;
  /** The most. */
  pays_max: number | null;
  /** The mean score of a throw without it. */
  mean_without: number;
  /** The change in that. */
  mean_change: number;
  /** The chance of a bust without it. */
  bust_without: number;
  /** The change in that. */
  bust_change: number;
  /** The expected points of the best turn without it. */
  turn_without: number | null;
  /** The change in that. */
  turn_change: number | null;
  /** On a card, the best mean final score if its box is crossed out before the game begins. */
  card_without?: number;
  /** The change in that. */
  card_change?: number;
  /**
   * Without it, no roll of any size scores otherwise, and the best turn scores no less. That is
   * never said of a box.
   */
  never_worth_taking: boolean;
  /** The best-paid of the clearly commoner combinations that pay more, except on a card. */
  outpaid_by: string | null;
}

/**
 * The part that a trigger plays. Each change is the figure without it, minus the figure with it.
 */
export interface TriggerWorth {
  /** Its name. */
  trigger: string;
  /** Its moment. */
  on: string;
  /** The expected points of the best turn without it, unless it plays no part in a turn. */
  turn_without: number | null;
  /** The change in that. */
  turn_change: number | null;
  /** The first player's chance without it, if some trigger reaches beyond one turn. */
  first_player_wins_without: number | null;
  /** The change in that. */
  first_player_wins_change: number | null;
  /** Why a figure is missing, such as that a turn would never end without it. */
  error: string | null;
}

/**
 * Values of a param at which an engine is optimal on every roll, with all else as it is. Where
 * there are none, there is one of these with no `from` and no `to`.
 */
export interface SafeRange {
  /** The name of the param. */
  param: string;
  /** Its present value. */
  value: number;
  /** The engine. */
  engine: "greedy" | "pipeline" | "longest" | "greedy-recount";
  /** The lowest safe value of this range. */
  from: number | null;
  /** The highest. */
  to: number | null;
  /** The first roll, in table order, that the engine gets wrong just below the range. */
  breaks_below: string | null;
  /** The same, just above it. */
  breaks_above: string | null;
  /** The lowest value that was searched. */
  searched_from: number;
  /** The highest. */
  searched_to: number;
}

/** What `balance` finds. The figures of a throw are those of the whole hand. */
export interface BalanceResult {
  /** The mean score of a throw. */
  mean: number;
  /** The chance that it busts. */
  bust: number;
  /** The expected points of the best turn, if a turn has choices and could be solved. */
  turn_points: number | null;
  /** The best mean final score, if the rules have a `[card]` and it could be solved. */
  card_points?: number;
  /**
   * The first player's chance, if some trigger reaches beyond one turn and that could be solved.
   */
  first_player_wins?: number;
  /** What the figures show. */
  findings: string[];
  /** Each combination, in file order. */
  combinations: Worth[];
  /** Each trigger that can fire, in file order. */
  triggers?: TriggerWorth[];
  /** For each param and engine, the values at which the engine is optimal on every roll. */
  safe_ranges: SafeRange[];
}

/** A rule set in a comparison, with the figures of its whole hand. */
export interface Contender {
  /** Its label: the preset or the file, with any changes that only it has. */
  rules: string;
  /** The number of dice. */
  n: number;
  /** The mean score of a throw. */
  mean: number;
  /** The chance that it busts. */
  bust: number;
  /** The expected points of the best turn, if that could be solved. */
  turn_points: number | null;
  /** The share of those turns that bust. */
  turn_bust: number | null;
  /**
   * The mean turn of a player who has yet to open, where the rule sets differ in `turn.opening`.
   */
  opening_points?: number;
  /** The chance that such a turn busts, and so fails to open. */
  opening_bust?: number;
  /** The best mean final score, if the rules have a `[card]` and it could be solved. */
  card_points?: number;
  /** How many rolls it scores otherwise than the first rule set does. */
  differing: number;
  /** With `game`, the chance that the player who starts wins. */
  first_player_wins?: number | null;
  /** With `game`, the turns in a game, both players' together. */
  expected_turns?: number | null;
  /** The figures of simulated games, if they were asked for and could be played. */
  statistics?: Record<string, Estimate>;
}

/** What `compare` finds. */
export interface CompareResult {
  /** Each rule set, in the order given. */
  rules: Contender[];
  /** What the figures show. */
  findings: string[];
  /** How many rolls all the rule sets can show. */
  compared: number;
  /** How many of those they score differently. */
  differing: number;
  /** Those rolls, under `n` and `dice`, with a column of scores for each rule set. */
  differences: Row[];
}

/** A badge, and what it does for a hand. */
export interface RankedBadge {
  /** The param that stands for it. */
  badge: string;
  /** The value of that param, which is usually its number of uses. */
  value: number;
  /** The chance to win when moving first with it, against the game's own dice. */
  wins: number;
  /** How much more that is than with no badge. */
  gain: number;
}

/** One of the best hands. */
export interface RankedHand {
  /** Its place, from 1. */
  rank: number;
  /** The figure that it was ranked by. */
  value: number;
  /** The mean score of its throw. */
  mean: number;
  /** The chance that its throw busts. */
  bust: number;
  /** Whether every possible hand was ranked. By game, that is by `turn_to_goal`. */
  exhaustive: boolean;
  /** The names of its dice. */
  dice: string;
  /** By game, the mean of its best turn if points past the goal count for nothing. */
  turn_to_goal?: number;
  /** By game, the best hand has the badges of `game.badges` that are owned, best first. */
  badges?: RankedBadge[];
}

/** All that the players of a match can see. It is what a bot is asked about. */
export interface Situation {
  /** Who takes the next step. */
  next: "dice" | "player" | "nobody";
  /** The player whose turn it is, as an index of `scores`. */
  mover: number;
  /** Each player's score, without the turn in progress. */
  scores: number[];
  /** The score that a race goes to. */
  goal?: number;
  /** In a final round, the score to beat. */
  to_beat?: number;
  /** In several rounds for points, how many are left, with this one. */
  rounds_left?: number;
  /** The winner, if the game is over and is no tie. */
  winner?: number;
  /** The dice that lie on the table. Before a re-roll, they are those held. */
  roll: string;
  /**
   * The number that each of them stands for, or null for a wild. That of a named face is its place
   * in the rule file's list, from 1.
   */
  dice: (number | null)[];
  /** The turn total, before any keep from this roll. With an offer, it is the total offered. */
  total: number;
  /** How many dice are in hand: those of the roll, or those that are about to be thrown. */
  left: number;
  /** Where the dice differ, the kind of each of those. With a bag, more are drawn to join them. */
  kinds?: string[];
  /** The dice that may not be thrown again, as far as some rule asks about them. */
  held?: string;
  /** Where the dice differ, those that are held, each with its kind: `loaded:6`. */
  held_kinds?: string[];
  /** With a bag of dice that differ, how many of each kind it holds. */
  bag?: Record<string, number>;
  /** Under `[reroll]`, how many the mover has left. */
  rerolls_left?: number;
  /** Under a penalty, each player's busts in a row. */
  busts?: number[];
  /** Each player's counters, if the rules have any. */
  counters?: Record<string, number>[];
  /** On a card, each player's filled boxes with their points. */
  cards?: Record<string, number>[];
  /** The legal actions, if a player is to move. */
  actions: LegalAction[];
}

/** One way in which a throw can land. */
export interface Outcome {
  /** The dice that were thrown, as a match takes them. */
  roll: string;
  /** Its chance. */
  chance: number;
}

/** How strong a player of a stated strength is. */
export interface Handicap {
  /** In a race, its chance against the best play, over both seats. Otherwise its mean score. */
  value: number;
  /** Half the width of the 95% interval of that. */
  margin: number;
  /** No single mistake costs more than this. */
  largest_mistake: number;
}

/** What `game` finds. `"first_player_wins" in result` tells which. */
export type GameResult = Race | Card;
