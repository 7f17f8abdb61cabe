# Generated: do not edit. Run `UPDATE_GENERATED=1 cargo test --test generated`.
"""The results of the questions. Their fields are the keys of the command's JSON.

Chances and means here are floats, as they are in that JSON. The exact ones are in the tables of
`hotdice.table` and `hotdice.analyze`, and in the fields that `fractions=True` adds.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from ._records import Record, Row, Table
from ._report import RecordReport, VerdictReport


class Preset(Record):
    """A built-in rule set."""

    name: str
    """The name by which it is asked for."""
    dice: int
    """The dice in a hand."""
    about: str
    """What game it is."""


class Opening(Record):
    """The turn of a player who has yet to open."""

    expected_points: float
    """The mean of what it banks."""
    bust: float
    """The chance that it busts."""


class BankFrom(Record):
    """The total from which to bank with some dice left."""

    busts: int
    """The busts in a row before this turn."""
    left: int
    """The number of dice left to throw."""
    hand: str | None
    """Where the dice differ, the places of those left in the rule file: `1,4,6`."""
    held: str | None
    """Where it matters what was set aside, the fewest such dice that stand for this row."""
    aside: str | None
    """With a bag, the kinds of the dice that are set aside."""
    counters: str | None
    """The counters that can change: `saves = 1, heat = 2`."""
    bank_from: int | None
    """The least total to bank, unless throwing is best at every total that was solved."""
    bust: float
    """The chance that a throw of these dice busts."""


class Habit(Record):
    """A simpler way to play a turn or a card, and what it costs."""

    habit: Literal["keep-most", "fixed-total", "both", "greedy"]
    """Which it is."""
    bank_at: int | None
    """The best total from which to bank whatever dice are left, if the habit has one."""
    expected_points: float
    """Points a turn in the long run or, on a card, the mean final score."""
    cost: float
    """What that loses beside the best play."""


class PlayerMean(Record):
    """What one strategy makes of a turn."""

    strategy: str
    """The strategy."""
    expected_points: float
    """Points a turn in the long run, net of penalties, for a player who has opened."""
    bust: float
    """The share of turns that bust."""
    cost: float
    """What that loses beside the best turn."""


class HeldEntry(Record):
    """A cell of a cheat sheet that goes by the dice held."""

    held: str
    """The dice held that count."""
    left: int
    """The number of dice left to throw."""
    bank_from: int | None
    """The total from which to bank."""
    bonus: int
    """What a keep that leads here rates above its total, if that is below `bank_from`."""


class SheetCondition(Record):
    """Bounds on a number that a player can see."""

    of: str
    """The number, in the words of the page."""
    at_least: int | None
    """The least that it may be."""
    at_most: int | None
    """The most that it may be."""


class SheetRating(Record):
    """A line of the rating of a throw."""

    add: int
    """What it adds."""
    times: str | None
    """A number by which that is multiplied, in the words of the page."""
    when: Table[SheetCondition]
    """It counts only if all of these hold."""


class CheatSheet(Record):
    """A few rules for a player at the table. Its JSON has the numbers in those rules too."""

    expected_points: float
    """What playing by it scores a turn in the long run, net of penalties."""
    cost: float
    """What that loses beside the best turn."""
    bust: float
    """The share of those turns that bust."""
    die_cost: int | None
    """The points that it counts against each die kept."""
    keep_most_up_to: int | None
    """With so many dice thrown or fewer, it keeps the most points."""
    bank_from: list[list[int | None]] | None
    """By dice left, from one up. Under a penalty, a second list is for when a bust would bring
    it.
    """
    by_held: Table[HeldEntry] | None
    """Where the dice held matter, an entry for each set of them and number of dice left."""
    holds: list[str] | None
    """With re-rolls, the dice to hold."""
    stop_from: list[int | None] | None
    """With re-rolls, the score from which to stop, by re-rolls made."""
    bank_when: list[Table[SheetCondition]] | None
    """It banks if all the conditions of any one list hold, unless that would be a bust."""
    end_rating: int | None
    """What a way that ends the turn rates for each point that it scores."""
    throw_ratings: Table[SheetRating] | None
    """What a way that leads to a throw rates is the sum of these."""


class CombinationChances(Record):
    """The chances of one combination in a turn of re-rolls."""

    combination: str
    """Its name."""
    available: float
    """The chance that it fits the last roll of the turn that scores most."""
    used: float
    """The chance that this turn scores it."""
    alone: float
    """The best chance that it fits the last roll, for a player who wants nothing else."""


class TotalOdds(Record):
    """The chance that a turn, or a card, ends on a total."""

    total: int
    """The total."""
    probability: float
    """The chance of exactly this total."""
    at_least: float
    """The chance of this total or more."""


class TargetOdds(Record):
    """The chance of ending a turn, or a card, with a total or more, by two ways of playing."""

    target: int
    """The total."""
    target_chance: float
    """For a player who plays for that alone."""
    at_least: float
    """For one who plays for the most points on average."""


class CombinationFraction(Record):
    """The exact chance of one combination in a turn of re-rolls."""

    combination: str
    """Its name."""
    alone: Fraction
    """The best chance that it fits the last roll, for a player who wants nothing else."""


class TotalFractions(Record):
    """The exact chance that a turn ends on a total."""

    total: int
    """The total."""
    probability: Fraction
    """The chance of exactly this total."""
    at_least: Fraction
    """The chance of this total or more."""


class TargetFractions(Record):
    """The exact chance of a total or more, by two ways of playing."""

    target: int
    """The total."""
    target_chance: Fraction
    """For a player who plays for that alone."""
    at_least: Fraction
    """For one who plays the turn that scores most on average."""


class TurnFractions(Record):
    """The figures of a turn that have the same names, as exact fractions."""

    expected_points: Fraction
    """The mean of the turn that scores most."""
    bust: Fraction
    """The chance that it busts."""
    target: int | None
    """The total."""
    target_chance: Fraction | None
    """For a player who plays for that alone."""
    at_least: Fraction | None
    """For one who plays the turn that scores most on average."""
    combinations: Table[CombinationFraction]
    """Under `[reroll]`, each combination in file order."""
    distribution: Table[TotalFractions]
    """Each total of the turn that scores most, lowest first."""
    targets: Table[TargetFractions]
    """Each target, lowest first."""


class Turn(Record):
    """What `turn` finds."""

    expected_points: float
    """Points a turn in the long run, net of penalties, for a player who has opened."""
    bust: float
    """The share of turns that end in a bust."""
    error: float
    """The most by which cutting off the turn total can have moved the expected points."""
    cut: int | None
    """The highest total that was followed."""
    one_throw: bool
    """Whether the rules have no `[turn]` and no `[reroll]`, so that a turn is one throw."""
    target: int | None
    """The total."""
    target_chance: float | None
    """For a player who plays for that alone."""
    at_least: float | None
    """For one who plays for the most points on average."""
    findings: list[str]
    """What the figures show."""
    opening: Opening | None
    """The turn of a player who has yet to open, where the rules ask more of it."""
    strategy: Table[BankFrom]
    """When to bank."""
    habits: Table[Habit]
    """What simpler ways to play score."""
    players: Table[PlayerMean] | None
    """What each of the players that were given scores."""
    cheat_sheet: CheatSheet | None
    """A way to play that fits on one page, if it was asked for and the turn has choices."""
    combinations: Table[CombinationChances] | None
    """Under `[reroll]`, the chances of each combination, in file order."""
    distribution: Table[TotalOdds]
    """The chance of each total in the turn that scores most, lowest first, with a bust as 0 and
    before any penalty.
    """
    targets: Table[TargetOdds]
    """The best chance of each total or more, lowest first. A turn of one throw has none."""
    fractions: TurnFractions | None
    """The figures as exact fractions, if those were asked for."""


class TurnResult(RecordReport, Turn):
    """A `Turn` as the answer to a question."""


class BoxOdds(Record):
    """What a box holds at the end of a game."""

    box: str
    """The name of its combination."""
    mean: float
    """Its mean points."""
    zero: float
    """The chance that it holds 0."""
    greedy_mean: float
    """Its mean points with greedy play."""
    greedy_zero: float
    """The chance that it then holds 0."""


class BonusOdds(Record):
    """Points that belong to no box."""

    bonus: str
    """`bonus` or `repeat`, as the rule file has it."""
    chance: float
    """The chance that a game pays it at least once."""
    mean: float
    """Its mean points in a game."""
    greedy_chance: float
    """That chance with greedy play."""
    greedy_mean: float
    """That mean with greedy play."""


class Card(Record):
    """A game on a card. The spread and the tables are of play for the best mean, and need
    `full`.
    """

    expected_points: float
    """The mean final score."""
    std_dev: float | None
    """Its standard deviation."""
    median: int | None
    """The least score that half of all games do not pass."""
    states: int
    """How many states were solved."""
    target: int | None
    """The total."""
    target_chance: float | None
    """For a player who plays for that alone."""
    at_least: float | None
    """For one who plays for the most points on average."""
    first_player_wins: float | None
    """With two players, the first one's chance when both play to win. A tie counts as half a
    win.
    """
    findings: list[str]
    """What the figures show."""
    boxes: Table[BoxOdds] | None
    """Each box, in file order."""
    bonuses: Table[BonusOdds] | None
    """The card's `bonus`, and its `repeat` if that pays anything."""
    habits: Table[Habit] | None
    """What greedy play scores."""
    distribution: Table[TotalOdds] | None
    """The chance of each final score, lowest first, unless that would take too much memory."""
    targets: Table[TargetOdds] | None
    """With a target, the best chance of every final score or more, lowest first."""


class CardResult(RecordReport, Card):
    """A `Card` as the answer to a question."""


class AnalyzeResult(RecordReport):
    """What `analyze` finds."""

    name: str
    """The name of the rules."""
    findings: list[str]
    """What the figures show: first a throw, then the engines, and last any turn and card."""
    summary: Table[Row]
    """The table `summary`."""
    engines: Table[Row]
    """The table `engines`."""
    turn: Turn | None
    """The best turn, if the rules have a `[turn]` or `[reroll]` and it could be solved."""
    card: Card | None
    """The card with all its figures, if the rules have one and it is soon solved."""
    files: list[str]
    """The files that hold this result. It is empty until whoever saves them fills it in."""


class Combination(Record):
    """Dice that score together."""

    name: str
    """Its name in the rule file."""
    dice: str
    """The dice that it takes."""
    points: int
    """What it pays."""


class Partition(Record):
    """A partition, and what it counts for."""

    points: int
    """The points. As a keep, a partition that leaves a die unused has none."""
    combinations: Table[Combination]
    """The combinations taken."""
    unused: str
    """The dice in no combination."""


class ScoreResult(RecordReport):
    """What `score` finds."""

    dice: str
    """The roll, which is sorted unless its order matters."""
    optimal: int
    """The most points."""
    bust: bool
    """Whether the roll is a bust."""
    partition: Partition
    """The partition that scores most."""
    engines: dict[str, int]
    """The points that each engine gives."""
    engine_partitions: dict[str, Partition]
    """The partition that each engine takes."""
    legal: bool | None
    """If the dice were scored as a keep, whether they are a legal one."""
    partitions: Table[Partition] | None
    """Every partition, best first, if they were asked for."""
    effect: str | None
    """The strongest `effect` of the combinations that fit, such as `wipe`."""
    effect_of: str | None
    """The combination that has it."""
    left_out: str | None
    """Says which rules play no part in the score of a roll that stands alone, if any."""


class Effect(Record):
    """What a scorer's differences come to in throws of `n` dice."""

    n: int
    """The number of dice."""
    share: float
    """The chance of a throw that it gets wrong."""
    lost: float
    """The points that it pays too few, on average over all throws."""
    gained: float
    """The points that it pays too many."""


class Match(Record):
    """Something that gives the answers that a scorer gives."""

    kind: Literal["constant", "keeps", "rolls", "set", "engine", "preset"]
    score: int | None
    """The one score of a `constant`."""
    params: dict[str, int] | None
    """For `set`, each param that differs, with its value."""
    name: str | None
    """The name of the engine. The name of the preset."""
    differing: int | None
    """How many rolls it still scores otherwise."""


class Cause(Record):
    """The differences that have one cause."""

    cause: str
    """The name of the cause."""
    combination: str | None
    """The combination that it is about."""
    rolls: int
    """How many rolls it explains."""
    smallest: str
    """The first of them, in table order."""
    text: str
    """The cause in words, with that roll scored rightly and by the scorer."""


class Mismatch(Record):
    """A roll that a scorer gets wrong."""

    dice: str
    """The dice, in the first order in which the scorer got them wrong."""
    optimal: int
    """The right score."""
    score: int
    """The scorer's."""
    cause: str
    """The name of its cause, such as `never-scored`."""
    category: str | None
    """The combination that its row of a results file names."""


class Verdict(VerdictReport):
    """Whether a scorer is right and, if not, why."""

    checked: int
    """How many distinct rolls were checked."""
    differing: int
    """How many of them the scorer got wrong."""
    answers: int
    """How many answers there were, counting each order of a roll."""
    covered: int
    """How many of the rolls that the hand can show were checked."""
    rolls: int
    """How many rolls the hand can show."""
    summary: list[str]
    """The paragraphs that open the diagnosis."""
    effect: Effect | None
    """What the differences come to, with the most dice that have any."""
    matches: Table[Match]
    """What gives the very same answers as a wrong scorer."""
    near_matches: Table[Match]
    """If nothing does, what comes nearest and explains most of the differences."""
    causes: Table[Cause]
    """The differences by cause, the commonest first."""
    differences: Table[Mismatch]
    """The distinct rolls that it got wrong, in table order."""


class Race(Record):
    """A race to a goal, between two players who both play to win. An optional figure that was asked
    for and cannot be found is `None`, and a warning says why.
    """

    first_player_wins: float
    """The chance that the player who starts wins."""
    error: float
    """The most by which any state's chance may differ from what one more turn of play gives it."""
    head_start: int
    """The points for the second player that bring the first's chance nearest a half."""
    first_player_wins_with_head_start: float
    """That chance."""
    expected_turns: float | None
    """The turns in a game, both players' together. It needs `full`, unless a turn is one throw."""
    optimal_beats_max_points: float | None
    """With `full` and the same dice, how often optimal play beats the turn that scores most."""
    moving_first: float | None
    """The same, when the optimal player starts."""
    moving_second: float | None
    """The same, when the other starts."""
    one_throw: bool
    """Whether the rules have no `[turn]` and no `[reroll]`, so that nobody has a choice."""
    second_player_wins: float
    """The chance that the player who does not start wins."""
    versus_wins_moving_first: float | None
    """With `versus`, the chance that those dice win when they start."""


class RaceResult(RecordReport, Race):
    """A `Race` as the answer to a question."""


class Advice(Record):
    """A keep, and what to do after it."""

    keep: str
    """The dice to keep, or to hold."""
    points: int
    """What they score."""
    total: int
    """The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure."""
    left: int
    """How many dice there then are to throw."""
    action: Literal["bank", "throw", "bust", "reroll", "score", "win"]
    """What to do next."""
    box: str | None
    """On a card, the box to fill."""
    value: float
    """What that is worth, with the best play from there on."""
    gives_up: float
    """How much less that is than the best option's value: 0 if the two tie."""
    mean: float | None
    """On a card that is played for a chance, the mean final score if it is played for that after
    this.
    """
    fraction: Fraction | None
    """The value as an exact fraction, if that was asked for."""
    hand: str | None
    """Where the dice differ, the places in the rule file of those left to throw: `1,4,6`."""
    hand_names: str | None
    """Their names."""
    triggers: list[str] | None
    """The optional triggers to use, in order."""
    picked: str | None
    """The dice that those throw again, turn or release."""


class BoxChance(Record):
    """The best chance of one box from here to the end of the turn."""

    box: str
    """The name of its combination."""
    chance: float
    """The chance that it fits the last roll, for a player who wants nothing else."""
    fraction: Fraction | None
    """The same as an exact fraction, if that was asked for."""


class AdviseResult(RecordReport):
    """What `advise` finds."""

    measure: Literal["expected_points", "win_chance", "final_score", "target_chance", "box_chance"]
    """What the values are."""
    target: int | None
    """The total that is played for, if one was given."""
    final: int | None
    """The final score that is played for, if one was given."""
    box: str | None
    """The box that is played for, if one was given."""
    value: float
    """That of the best option, or of the bust."""
    fraction: Fraction | None
    """The same as an exact fraction, if that was asked for."""
    exact: bool | None
    """Against other cards or several opponents: whether all are taken to play to win. Otherwise the
    advice is the best reply to opponents who play for points.
    """
    for_the_mean: int | None
    """On a card that is played for a chance, the place from 0 of the option that play for the mean
    takes. The advice differs from such play unless it is 0.
    """
    bust: bool
    """Whether the roll is a bust."""
    reaches_goal: bool
    """Whether advice that plays for points ignores a total that would reach the goal."""
    opened: bool | None
    """Under rules with an `opening`, whether the advice is for a player who has opened."""
    options: Table[Advice]
    """Every keep with every action that it allows, or every hold and every box, best first. For an
    offer they are two throws with nothing kept: one that takes it, and one that starts afresh from
    a total of 0. With dice `left` and no roll, they are a bank and a throw.
    """
    boxes: Table[BoxChance] | None
    """Where a box is played for, the chance of each open one, in file order."""
    effect: str | None
    """The `effect` that ends the turn, if a combination with one fits: `bust`, `wipe` or, when
    playing to win, `win`. There are then no options.
    """
    remarks: list[str] | None
    """Sentences on what was assumed, or left out."""
    rerolls_left: int | None
    """Under `[reroll]`, how many the player has left."""


class PlayerResult(Record):
    """How one simulated player did."""

    player: int
    """The player's seat, from 1."""
    strategy: str
    """The player's strategy."""
    wins: float
    """The share of games won."""
    wins_low: float
    """The low end of its interval."""
    wins_high: float
    """The high end."""
    turn_points: float | None
    """The mean points a turn, net of penalties, if the player ever had a turn."""
    turn_points_margin: float | None
    """Half the width of its interval."""
    bust: float | None
    """The share of turns that bust or, on a card, that write a 0."""
    ties: float | None
    """On a card, the share of games in which the player shared the highest score."""
    score: float | None
    """On a card, the mean final score."""
    score_margin: float | None
    """Half the width of its interval, if there was more than one game."""


class Estimate(Record):
    """A figure of some simulated games, with the 95% interval of its true value."""

    value: float
    """The figure in these games."""
    low: float | None
    """The low end of its interval, unless the games were too few to give one."""
    high: float | None
    """The high end, likewise."""


class EvenSeats(Record):
    """The `game.start` that came nearest to giving every seat the same share of the games."""

    start: list[int]
    """The score that each seat starts with."""
    wins: Table[Estimate]
    """The share of games that each then wins, with the same seed."""


class LegalAction(Record):
    """All that a player does up to the next throw or the end of the turn. It displays as a player
    would type it, such as `keep 1 5, bank`.
    """

    index: int
    """Its place among the legal actions, from 0."""
    keep: str
    """The dice to keep, or to hold."""
    points: int
    """What they score."""
    total: int
    """The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure."""
    left: int
    """How many dice there then are to throw."""
    action: Literal["bank", "throw", "bust", "reroll", "score", "win"]
    """What to do next."""
    box: str | None
    """On a card, the box to fill."""
    hand: str | None
    """Where the dice differ, the places in the rule file of those left to throw: `1,4,6`."""
    hand_names: str | None
    """Their names."""
    triggers: list[str] | None
    """The optional triggers to use, in order."""
    picked: str | None
    """The dice that those throw again, turn or release."""
    offer: bool | None
    """Under `piggyback`, whether this takes over what the last bank left."""


class Step(Record):
    """A throw or an action that was taken."""

    mover: int
    """The player whose turn it was, from 0."""
    roll: str | None
    """The dice that were thrown, if it was a throw."""
    action: LegalAction | None
    """The action, if it was one."""
    ends_turn: bool
    """Whether it ended the turn."""
    scores: list[int]
    """Each player's score after it."""
    words: str
    """What happened, in words that follow the player's name: "throws 2 3 4 and busts"."""


class SimulateResult(RecordReport):
    """What `simulate` finds. Intervals and margins are of the averages, at 95%."""

    games: int
    """How many games were played."""
    seed: int
    """Their seed."""
    one_throw: bool
    """Whether the rules have no `[turn]`, `[reroll]` or `[card]`, so that all strategies play
    alike.
    """
    turns: float
    """The mean number of turns in a game, all players' together."""
    turns_margin: float | None
    """Half the width of its interval, if there was more than one game."""
    ties: float | None
    """On a card, the share of games in which two or more have the highest score. Nobody wins
    those.
    """
    players: Table[PlayerResult]
    """How each player did, in playing order."""
    statistics: dict[str, Estimate]
    """How long the games are, and how close."""
    even_seats: EvenSeats | None
    """The `game.start` that evens the seats, if it was asked for."""
    sample: Table[Step] | None
    """The steps of one game between these players, if that was asked for."""


class MistakeKind(Record):
    """All of a bot's mistakes that are alike."""

    kind: str
    """What the bot does, such as "banks where it should throw on"."""
    share: float
    """Their part of the cost."""
    frequency: float
    """How often one comes up."""
    situations: int
    """In how many situations."""


class AdviseArguments(Record):
    """The roll and the options that ask `advise` about a situation, under their keywords. Those at
    their defaults are left out. It displays as the words that follow `hotdice advise RULES` in a
    shell.
    """

    roll: str
    """The dice. There are none for an offer."""
    total: int | None
    """The turn total before them."""
    scores: list[int] | None
    """The mover's score and the opponent's."""
    busts: list[int] | None
    """Their busts in a row."""
    seat: int | None
    """The mover's seat, where that matters."""
    hand: str | None
    """The place in the rule file of each die."""
    held: str | None
    """The dice that are held."""
    rerolls: int | None
    """The re-rolls made."""
    offer: int | None
    """The dice that are offered."""
    counter: dict[str, int] | None
    """The counters before the throw."""
    after: str | None
    """The trigger that has led to the roll."""
    card: dict[str, int] | None
    """The boxes that are filled."""
    repeats: int | None
    """The repeats that were paid."""


class Mistake(Record):
    """A situation in which a bot does not take the best action."""

    share: float
    """Its part of the cost, which is `frequency` times `loss`."""
    frequency: float
    """How often it comes up in a turn, or in a game where that is graded."""
    loss: float
    """What it gives up each time."""
    situation: AdviseArguments
    """The situation, as the keywords of `advise`."""
    advise: str
    """The same, as the words that follow `hotdice advise RULES`."""
    chosen: LegalAction
    """What the bot does."""
    best: LegalAction
    """What it should do."""


class BotGrade(RecordReport):
    """What `grade` finds."""

    measure: Literal["expected_points", "win_chance", "final_score", "target_chance", "box_chance"]
    """What the figures are."""
    expected_points: float
    """The bot's mean: of a turn, of a card, or of a race in which a win counts 1."""
    win_chance: float | None
    """In a race, the same under its own name."""
    optimal: float
    """The same figure for the best play."""
    cost: float
    """The difference. It is the sum of the shares of `kinds`, and of `mistakes` with
    `other_share`.
    """
    exact: bool
    """Whether the bot was asked about every situation that it can come to."""
    margin: float
    """Half the width of the 95% interval of the cost, which is 0 if that is exact."""
    games: int | None
    """How many games or turns were sampled, if it is not."""
    situations: int
    """How many situations the bot decided."""
    passed: bool | None
    """Whether the cost is within `max_cost`, if that was given."""
    kinds: Table[MistakeKind]
    """All the mistakes by their kind, costliest first."""
    mistakes: Table[Mistake]
    """The costliest situations."""
    other_mistakes: int
    """In how many other situations the bot went wrong."""
    other_share: float
    """Their share of the cost."""


class PlayerGrade(Record):
    """One player's results. `expected`, `luck` and `skill` add up to `result`."""

    player: str
    """The player's name."""
    games: int
    """How many games they played."""
    decisions: int
    """How many choices they had in all."""
    mistakes: int
    """How many of those were mistakes."""
    cost: float
    """What their mistakes cost in a game."""
    expected: float | None
    """What the start of a game is worth with the best play. There is none against the leader."""
    luck: float
    """What their throws brought beyond the average. In a race for two, the opponent's is taken
    off.
    """
    skill: float
    """Minus their cost. In a race for two, the opponent's cost is added."""
    result: float
    """The share of races won, or the final score."""


class GradedDecision(Record):
    """A decision in a game that was played."""

    game: int
    """Its game, from 1."""
    round: int
    """Its round in that game, from 1."""
    step: int
    """Its place among the steps of that game, from 0."""
    player: str
    """Who made it."""
    situation: AdviseArguments
    """The situation, as the keywords of `advise`."""
    advise: str
    """The same, as the words that follow `hotdice advise RULES`."""
    chosen: LegalAction
    """What the player did."""
    best: LegalAction
    """The best action, which is the same if that was as good as any."""
    value: float
    """What the game was then worth to the player."""
    cost: float
    """How much more the best action is worth."""


class FaceCount(Record):
    """How often a face came up."""

    player: str | None
    """Who threw, or `None` for all players."""
    die: str
    """The name of the die."""
    face: str
    """The face."""
    count: int
    """How often it came up."""
    thrown: int
    """How many such dice were thrown."""
    chance: float
    """Its chance under the rules."""
    p_value: float
    """As for the whole log, which has the least of these."""
    could_show: float | None
    """The lowest true chance above its own that the test would find four times in five, if any."""


class DiceTest(Record):
    """Whether some logged dice fit the odds of their rules."""

    thrown: int
    """How many dice were thrown."""
    p_value: float
    """At most so large a share of fair logs have a count as unusual as this one's most unusual."""
    biased: bool
    """Whether that is below 5%."""
    faces: Table[FaceCount]
    """Each face of each kind of die: of all players together, and then of each."""


class LogGrade(RecordReport):
    """What `grade_log` finds."""

    measure: Literal["expected_points", "win_chance", "final_score", "target_chance", "box_chance"]
    """What the figures are."""
    games: int
    """How many games there are."""
    unfinished: int
    """How many of them stop before their end. Their results are what they were worth there."""
    against_the_leader: bool
    """Whether some race has more than two players, each of whom is graded against the leader
    alone.
    """
    players: Table[PlayerGrade]
    """How each player did, as means over their games."""
    decisions: Table[GradedDecision]
    """Every decision that had a choice, in order."""
    course: list[list[list[float]]]
    """For each game, what it was worth to each seat at its start and after every step."""
    dice: DiceTest
    """The test of the dice."""


class Export(RecordReport):
    """What `export` finds. Its tables and its compact file are the documents of its report."""

    measure: Literal["expected_points", "win_chance", "final_score", "target_chance", "box_chance"]
    """What the values are."""
    value: float
    """That of the start of the game."""
    states: int
    """How many states there are at the start of a turn."""
    decisions: int
    """How many decisions the sample games have."""
    has_banks: bool
    """Whether there is a table of when to bank."""
    has_turn: bool
    """Whether the compact file has the turn, from which the best action anywhere follows."""


class ReviewSection(Record):
    """One question of a review, and its answer."""

    topic: Literal["length", "seats", "skill", "decisions", "comebacks", "rules", "play", "changes"]
    """Which it is."""
    title: str
    """The question."""
    findings: list[str]
    """The answer."""
    method: str | None
    """Which of its figures are exact, and how the others were simulated."""


class ReviewFigure(Record):
    """One figure of one rule set."""

    rules: str
    """The name of the rules."""
    figure: Literal[
        "rounds",
        "throws",
        "first_seat",
        "first_seat_to_win",
        "head_start",
        "best_play_wins",
        "real_decisions",
        "moves",
        "comebacks",
        "lead_changes",
        "points_without",
        "throws_without",
        "points",
        "bust",
        "filled_in_turn",
        "scored",
    ]
    """What it measures."""
    players: int | None
    """How many play, if that matters."""
    of: str | None
    """The opponent, seat, rule or box that it is about, if any."""
    value: float
    """Its value."""
    low: float | None
    """The low end of its 95% interval, if it has one."""
    high: float | None
    """The high end."""
    sample: int | None
    """How many games or turns were simulated for it. An exact figure has none."""


class ReviewResult(RecordReport):
    """What `review` finds."""

    sections: Table[ReviewSection]
    """The answers in words. Of two versions they are about the second, and end with the changes."""
    figures: Table[ReviewFigure]
    """The figures of each version."""
    presets: Table[ReviewFigure]
    """The same figures of some well-known presets, with the default options."""


class Worth(Record):
    """The part that a combination plays with the whole hand. Each change is the figure without this
    combination, minus the figure with it.
    """

    combination: str
    """Its name."""
    available: float
    """The chance that it fits a throw."""
    used: float
    """The chance that the optimal partition holds it."""
    pays: float | None
    """What its best-paying dice pay, on average over the throws that it fits, if any."""
    pays_min: int | None
    """The least of that."""
    pays_max: int | None
    """The most."""
    mean_without: float
    """The mean score of a throw without it."""
    mean_change: float
    """The change in that."""
    bust_without: float
    """The chance of a bust without it."""
    bust_change: float
    """The change in that."""
    turn_without: float | None
    """The expected points of the best turn without it."""
    turn_change: float | None
    """The change in that."""
    card_without: float | None
    """On a card, the best mean final score if its box is crossed out before the game begins."""
    card_change: float | None
    """The change in that."""
    never_worth_taking: bool
    """Without it, no roll of any size scores otherwise, and the best turn scores no less. That is
    never said of a box.
    """
    outpaid_by: str | None
    """The best-paid of the clearly commoner combinations that pay more, except on a card."""


class TriggerWorth(Record):
    """The part that a trigger plays. Each change is the figure without it, minus the figure with
    it.
    """

    trigger: str
    """Its name."""
    on: str
    """Its moment."""
    turn_without: float | None
    """The expected points of the best turn without it, unless it plays no part in a turn."""
    turn_change: float | None
    """The change in that."""
    first_player_wins_without: float | None
    """The first player's chance without it, if some trigger reaches beyond one turn."""
    first_player_wins_change: float | None
    """The change in that."""
    error: str | None
    """Why a figure is missing, such as that a turn would never end without it."""


class SafeRange(Record):
    """Values of a param at which an engine is optimal on every roll, with all else as it is. Where
    there are none, there is one of these with no `from` and no `to`. `from` is a word of Python, so
    read `["from"]`: The lowest safe value of this range.
    """

    param: str
    """The name of the param."""
    value: int
    """Its present value."""
    engine: Literal["greedy", "pipeline", "longest", "greedy-recount"]
    """The engine."""
    to: int | None
    """The highest."""
    breaks_below: str | None
    """The first roll, in table order, that the engine gets wrong just below the range."""
    breaks_above: str | None
    """The same, just above it."""
    searched_from: int
    """The lowest value that was searched."""
    searched_to: int
    """The highest."""


class BalanceResult(RecordReport):
    """What `balance` finds. The figures of a throw are those of the whole hand."""

    mean: float
    """The mean score of a throw."""
    bust: float
    """The chance that it busts."""
    turn_points: float | None
    """The expected points of the best turn, if a turn has choices and could be solved."""
    card_points: float | None
    """The best mean final score, if the rules have a `[card]` and it could be solved."""
    first_player_wins: float | None
    """The first player's chance, if some trigger reaches beyond one turn and that could be
    solved.
    """
    findings: list[str]
    """What the figures show."""
    combinations: Table[Worth]
    """Each combination, in file order."""
    triggers: Table[TriggerWorth] | None
    """Each trigger that can fire, in file order."""
    safe_ranges: Table[SafeRange]
    """For each param and engine, the values at which the engine is optimal on every roll."""


class Contender(Record):
    """A rule set in a comparison, with the figures of its whole hand."""

    rules: str
    """Its label: the preset or the file, with any changes that only it has."""
    n: int
    """The number of dice."""
    mean: float
    """The mean score of a throw."""
    bust: float
    """The chance that it busts."""
    turn_points: float | None
    """The expected points of the best turn, if that could be solved."""
    turn_bust: float | None
    """The share of those turns that bust."""
    opening_points: float | None
    """The mean turn of a player who has yet to open, where the rule sets differ in
    `turn.opening`.
    """
    opening_bust: float | None
    """The chance that such a turn busts, and so fails to open."""
    card_points: float | None
    """The best mean final score, if the rules have a `[card]` and it could be solved."""
    differing: int
    """How many rolls it scores otherwise than the first rule set does."""
    first_player_wins: float | None
    """With `game`, the chance that the player who starts wins."""
    expected_turns: float | None
    """With `game`, the turns in a game, both players' together."""
    statistics: dict[str, Estimate] | None
    """The figures of simulated games, if they were asked for and could be played."""


class CompareResult(RecordReport):
    """What `compare` finds."""

    rules: Table[Contender]
    """Each rule set, in the order given."""
    findings: list[str]
    """What the figures show."""
    compared: int
    """How many rolls all the rule sets can show."""
    differing: int
    """How many of those they score differently."""
    differences: Table[Row]
    """Those rolls, under `n` and `dice`, with a column of scores for each rule set."""


class RankedBadge(Record):
    """A badge, and what it does for a hand."""

    badge: str
    """The param that stands for it."""
    value: int
    """The value of that param, which is usually its number of uses."""
    wins: float
    """The chance to win when moving first with it, against the game's own dice."""
    gain: float
    """How much more that is than with no badge."""


class RankedHand(Record):
    """One of the best hands."""

    rank: int
    """Its place, from 1."""
    value: float
    """The figure that it was ranked by."""
    mean: float
    """The mean score of its throw."""
    bust: float
    """The chance that its throw busts."""
    exhaustive: bool
    """Whether every possible hand was ranked. By game, that is by `turn_to_goal`."""
    dice: str
    """The names of its dice."""
    turn_to_goal: float | None
    """By game, the mean of its best turn if points past the goal count for nothing."""
    badges: Table[RankedBadge] | None
    """By game, the best hand has the badges of `game.badges` that are owned, best first."""


class Situation(Record):
    """All that the players of a match can see. It is what a bot is asked about."""

    next: Literal["dice", "player", "nobody"]
    """Who takes the next step."""
    mover: int
    """The player whose turn it is, as an index of `scores`."""
    scores: list[int]
    """Each player's score, without the turn in progress."""
    goal: int | None
    """The score that a race goes to."""
    to_beat: int | None
    """In a final round, the score to beat."""
    rounds_left: int | None
    """In several rounds for points, how many are left, with this one."""
    winner: int | None
    """The winner, if the game is over and is no tie."""
    roll: str
    """The dice that lie on the table. Before a re-roll, they are those held."""
    dice: list[int | None]
    """The number that each of them stands for, or `None` for a wild. That of a named face is its
    place in the rule file's list, from 1.
    """
    total: int
    """The turn total, before any keep from this roll. With an offer, it is the total offered."""
    left: int
    """How many dice are in hand: those of the roll, or those that are about to be thrown."""
    kinds: list[str] | None
    """Where the dice differ, the kind of each of those. With a bag, more are drawn to join them."""
    held: str | None
    """The dice that may not be thrown again, as far as some rule asks about them."""
    held_kinds: list[str] | None
    """Where the dice differ, those that are held, each with its kind: `loaded:6`."""
    bag: dict[str, int] | None
    """With a bag of dice that differ, how many of each kind it holds."""
    rerolls_left: int | None
    """Under `[reroll]`, how many the mover has left."""
    busts: list[int] | None
    """Under a penalty, each player's busts in a row."""
    counters: list[dict[str, int]] | None
    """Each player's counters, if the rules have any."""
    cards: list[dict[str, int]] | None
    """On a card, each player's filled boxes with their points."""
    actions: Table[LegalAction]
    """The legal actions, if a player is to move."""


class Outcome(Record):
    """One way in which a throw can land."""

    roll: str
    """The dice that were thrown, as a match takes them."""
    chance: float
    """Its chance."""


class Handicap(Record):
    """How strong a player of a stated strength is."""

    value: float
    """In a race, its chance against the best play, over both seats. Otherwise its mean score."""
    margin: float
    """Half the width of the 95% interval of that."""
    largest_mistake: float
    """No single mistake costs more than this."""
