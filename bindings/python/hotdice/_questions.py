"""A function for each question. Each hands its arguments on by their names, as `locals()`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, overload

from . import _native
from ._call import Batches, ask
from ._errors import ScorerError, WrongScorer, call_native, wrong_keyword
from ._records import Row
from ._report import TableReport
from ._rules import Rules
from .results import (
    AdviseResult,
    AnalyzeResult,
    BalanceResult,
    CardResult,
    CompareResult,
    Preset,
    RaceResult,
    RankedHand,
    ScoreResult,
    SimulateResult,
    TurnResult,
    Verdict,
)

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Rules
Dice: TypeAlias = str | Iterable[int | str]
Column: TypeAlias = str | int
Rows: TypeAlias = str | int | Iterable[str | int]
Setting: TypeAlias = int | bool | str
Settings: TypeAlias = Mapping[str, Setting] | str | Iterable[str]
Engine: TypeAlias = Literal["greedy", "pipeline", "longest", "greedy-recount"]
TableName: TypeAlias = Literal[
    "summary",
    "rolls",
    "engines",
    "differences",
    "distribution",
    "combinations",
    "sizes",
    "grid",
    "scoring-dice",
    "keeps",
]


@overload
def rules() -> TableReport[Preset]: ...
@overload
def rules(name: str) -> str: ...
def rules(name: str | None = None) -> TableReport[Preset] | str:
    """Lists the presets or, given a name, gives the text of that one's rule file.

    >>> hotdice.rules()[0].name
    'greed'
    """
    if name is None:
        return TableReport(ask("rules", {}), Preset)
    return call_native(_native.preset_text, name)


def analyze(
    rules: Source = "greed",
    *,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    engine: Engine | Iterable[Engine] | None = None,
    skip_card: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
) -> AnalyzeResult:
    """Scores every roll, compares the engines with the optimum, and solves the turn and any card.

    Unlike the command, it writes no files unless `out` names a folder. `help(hotdice)` explains
    the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        skip_card: Leaves a card unsolved, which takes far longer than all the rest.

    >>> hotdice.analyze("greed").summary[-1].mean
    Fraction(270625, 648)
    """
    return AnalyzeResult(ask("analyze", locals()))


def table(
    rules: Source,
    name: TableName = "summary",
    *,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    engine: Engine | Iterable[Engine] | None = None,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
) -> TableReport[Row]:
    """Gives one exact table of a throw, with its chances and means as `Fraction`s.

    `help(hotdice)` explains the keywords.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        name: The table. `out` writes it as CSV.

    >>> hotdice.table("pig", "distribution")[1].at_least
    Fraction(5, 6)
    """
    return TableReport(ask("table", locals()), Row)


def score(
    rules: Source,
    roll: Dice,
    *,
    all: bool = False,
    keep: bool = False,
    combo: str | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    engine: Engine | Iterable[Engine] | None = None,
) -> ScoreResult:
    """Finds the best partition of one roll, beside each engine's.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        roll: The dice, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. A wild is `"w"`.
        all: Lists every partition.
        keep: Scores the dice as a keep, in which all must score.
        combo: Scores with the combination of this name alone.

    >>> hotdice.score("greed-straight", [1, 2, 3, 4, 5, 6]).optimal
    2100
    """
    return ScoreResult(ask("score", locals()))


def check(
    rules: Source,
    scorer: Callable[..., Any] | Sequence[Path] | None = None,
    *,
    results: Path | None = None,
    keep: bool = False,
    combo: str | None = None,
    boxes: bool = False,
    raises: bool = True,
    timeout: float = 10,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
    dice_column: Column | Iterable[Column] | None = None,
    score_column: Column | None = None,
    category_column: Column | None = None,
    category: Mapping[str, str] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> Verdict:
    """Checks a scorer on every roll, in every order. In a test, the call alone is the assertion.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        scorer: A function from a list of dice to their points. A die is a number, the name of a
            face, or `"w"` for a wild. Or else a program and its arguments, as a list.
        results: In place of a scorer, the path of a table of dice and scores.
        keep: Checks the scores of keeps: every die must score, or the answer is 0.
        combo: Scores each roll in the combination of this name alone.
        boxes: Checks every combination alone. The function gets its name, and then the dice.
        raises: If false, a wrong scorer gives a verdict that is false, and no exception.
        timeout: Gives up on a program that is silent for so many seconds.
        dice_column, score_column, category_column, skip_rows, read_rows, delimiter, decimal:
            Settle what the table of `results` leaves open.
        category: Maps that table's names to those of combinations: `{"Pair": "one pair"}`.

    Raises:
        WrongScorer: With the diagnosis, unless the scorer is right on every roll.
        ScorerError: If the scorer raises an exception, or gives no whole number.

    >>> hotdice.check("pig", lambda dice: 0 if dice == [1] else dice[0]).checked
    6
    """
    keywords = {name: it for name, it in locals().items() if name not in ("scorer", "raises")}
    __tracebackhide__ = True
    if (scorer is None) == (results is None):
        raise wrong_keyword("scorer", "give either a scorer, or a file as `results`")
    if callable(scorer):
        batches = Batches(scorer)
        try:
            verdict = Verdict(ask("check", keywords, batches))
        except ScorerError as failure:
            raise failure from batches.cause
    elif scorer is None or (isinstance(scorer, list | tuple) and scorer):
        verdict = Verdict(ask("check", {**keywords, "command": scorer}))
    else:
        problem = "expected a function, or a list of a program and its arguments"
        raise wrong_keyword("scorer", f"{problem}; a file of scores is given as `results`")
    if raises and not verdict:
        error = WrongScorer(str(verdict))
        error.verdict = verdict
        raise error
    return verdict


def turn(
    rules: Source,
    *,
    target: int | None = None,
    player: str | Iterable[str] | None = None,
    hand: Source | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
    name_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> TurnResult:
    """Solves a turn: what it scores, and when to bank or what re-rolls can reach.

    `help(hotdice)` explains the keywords that all questions share. Here `out` also writes a cheat
    sheet, and a strategy file for apps.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        target: Also finds the best chance to end the turn with this total or more.
        player: Also finds the exact mean of these strategies, named as for `simulate`.
        hand: Plays with the dice that a file lists, or with `"fair"` ones.

    >>> round(hotdice.turn("farkle", target=1000).target_chance, 3)
    0.277
    """
    return TurnResult(ask("turn", locals()))


def game(
    rules: Source,
    *,
    full: bool = False,
    hand: Source | None = None,
    versus: Source | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
    name_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> RaceResult | CardResult:
    """Solves the whole game: the first player's edge in a race, or the best mean on a card.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        full: Also finds the length of a race, and how optimal play fares against the turn that
            scores most. On a card: the spread, the boxes, greedy play and the distribution.
        hand: Gives the first player the dice that a file lists, or `"fair"` ones.
        versus: Gives the second player such dice, and finds each side's chance.

    >>> round(hotdice.game("pig").first_player_wins, 4)
    0.5306
    """
    answer = ask("game", locals())
    race = RaceResult(answer)
    return race if "first_player_wins" in race else CardResult(answer)


def advise(
    rules: Source,
    roll: Dice | None = None,
    *,
    total: int = 0,
    left: int | None = None,
    target: int | None = None,
    scores: Sequence[int] | None = None,
    busts: int | Sequence[int] | None = None,
    hand: Iterable[int] | str | None = None,
    held: Dice | None = None,
    rerolls: int = 0,
    card: Mapping[str, int] | None = None,
    repeats: int = 0,
    offer: int | None = None,
    seat: int | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    threads: int | None = None,
) -> AdviseResult:
    """Says what to keep from a roll, and whether to bank, throw or fill a box.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        roll: The dice just thrown, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. A wild is `"w"`.
        total: The turn total before this roll.
        left: With no roll, asks whether to bank `total` or to throw so many dice.
        target: Plays only to end the turn with this total or more. Values are then chances of that.
        scores: Your banked score and the opponent's. Values are then chances to win.
        busts: Your busts in a row and the opponent's, under rules with a penalty.
        hand: With unlike dice, the place in the rule file of each die of the roll, from 1. It
            may be the `hand` of earlier advice.
        held: The dice that have left the hand since it was last whole. With re-rolls, those that
            were held and must stay.
        rerolls: The re-rolls made so far in this turn.
        card: The boxes that are filled, each with its points.
        repeats: The repeats, such as extra yahtzees, for which that card has been paid.
        offer: Under piggybacking and with no roll, asks whether to take over so many dice.
        seat: Your seat, 1 or 2, under rules that finish the round.

    >>> hotdice.advise("farkle", total=350, left=3).options[0].action
    'throw'
    """
    return AdviseResult(ask("advise", locals()))


def simulate(
    rules: Source,
    *,
    player: str | Iterable[str] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    even_seats: bool = False,
    hand: Source | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
    name_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> SimulateResult:
    """Plays seeded games between strategies: who wins, how long it takes and how close it is.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        player: The strategy of each player, in playing order: `"optimal"`, `"max-points"`,
            `"greedy"`, `"keep-most"` or `"bank-at:350"`, and perhaps `":mistakes=10%"` after it.
        players: Seats so many, who all play the one `player`, or else `"max-points"`.
        games: How many to play, and by default 100,000.
        seed: The same seed gives the same games. The default is 1.
        even_seats: Also finds the `game.start` that gives every seat the same chance.
        hand: Gives every player the dice that a file lists, or `"fair"` ones.

    >>> hotdice.simulate("pig", players=3, games=1000).players["player"]
    [1, 2, 3]
    """
    return SimulateResult(ask("simulate", locals()))


def balance(
    rules: Source,
    *,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    engine: Engine | Iterable[Engine] | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
) -> BalanceResult:
    """Says what each combination is worth, and how far a param can move before an engine breaks.

    `help(hotdice)` explains the keywords.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.

    >>> hotdice.balance("pig").combinations[0].combination
    'pips'
    """
    return BalanceResult(ask("balance", locals()))


def compare(
    *rules: Source | Iterable[Source],
    game: bool = False,
    player: str | Iterable[str] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    skip_card: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
) -> CompareResult:
    """Sets rule sets side by side, and lists the rolls that they score differently.

    Rules that are given alone, or twice, are compared with themselves under `set`. Otherwise `set`
    changes them all. `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: Presets' names, paths of rule files or `Rules`, or one list of them.
        game: Also solves each game, for the first player's edge and the length.
        player, players, games, seed: Also simulates each game, as `simulate` does.
        skip_card: Leaves cards unsolved, which take far longer than all the rest.

    >>> hotdice.compare("greed", set={"straight": 2500}).differing
    1
    """
    return CompareResult(
        ask("compare", {**locals(), "rules": rules[0] if len(rules) == 1 else rules})
    )


def sweep(
    rules: Source,
    vary: Mapping[str, Iterable[Setting]] | str | Iterable[str],
    *,
    game: bool = False,
    full: bool = False,
    player: str | Iterable[str] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    target: Mapping[str, float] | str | None = None,
    shard: str | None = None,
    resume: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
) -> TableReport[Row]:
    """Works out a grid of variants of the rules, a row each.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        vary: The values of each param, setting or `"players"`: `{"straight": range(0, 3001, 50)}`,
            or as the command takes them, `"straight=0..3000:50"`. Several make a grid.
        game: Also solves each variant's game, for `first_player_wins`.
        full: With `game`, also finds its length, as `expected_turns`.
        player, players, games, seed: Also simulates each variant's games, as `simulate` does.
        target: Gives only the five variants nearest to a figure: `{"turn_points": 600}`.
        shard: Works out only one share of the grid, such as `"2/8"`.
        resume: Goes on from the rows that an interrupted run left in `out`.

    >>> hotdice.sweep("greed", {"straight": range(1000, 3001, 500)})["straight"]
    [1000, 1500, 2000, 2500, 3000]
    """
    return TableReport(ask("sweep", locals()), Row)


def loadout(
    rules: Source,
    inventory: Source,
    *,
    by: Literal["throw", "turn", "card", "game"] | None = None,
    top: int = 10,
    fair: bool = False,
    shortlist: int | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    out: Path | None = None,
    force: bool = False,
    bom: bool = False,
    threads: int | None = None,
    name_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> TableReport[RankedHand]:
    """Finds the best hands from the dice that you own.

    `help(hotdice)` explains the keywords that all questions share.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        inventory: The path of a table of dice, or of `[[die]]` entries.
        by: What to rank by. The default is the card or the game, and else the turn.
        top: How many hands to list.
        fair: Allows any number of fair dice, and not only as many as the inventory lacks.
        shortlist: Ranks only so many likely hands, which is quicker but may miss the best.
    """
    return TableReport(ask("loadout", locals()), RankedHand)
