# Generated: do not edit. Run `UPDATE_GENERATED=1 cargo test --test generated`.
# Its template is bindings/python/_questions.py.in.
"""A function for each question. Each hands its arguments on by their names, as `locals()`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, overload

from . import _native
from ._bot import graded, seated
from ._call import ask
from ._errors import ScorerError, call_native, wrong_keyword
from ._log import Log, logged
from ._records import Row
from ._report import TableReport
from ._scorer import Batches, WrongScorer
from ._values import Bot, Column, Dice, Path, Rows, Setting, Settings, Source
from .results import (
    AdviseResult,
    AnalyzeResult,
    BalanceResult,
    BotGrade,
    CardResult,
    CompareResult,
    Export,
    LogGrade,
    Preset,
    RaceResult,
    RankedHand,
    ReviewResult,
    ScoreResult,
    SimulateResult,
    TurnResult,
    Verdict,
)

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
    threads: int | None = None,
    bom: bool = False,
) -> AnalyzeResult:
    """Scores every roll, compares the engines with the optimum, and solves the turn and any card.

    Unlike the command, it writes no files unless `out` names a folder.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        engine: Compare this engine, and not the rules' own: greedy, pipeline, longest or
            greedy-recount.
        skip_card: Leave a card unsolved, which takes far longer than all the rest.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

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
    fractions: bool = False,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    bom: bool = False,
) -> TableReport[Row]:
    """Gives one exact table of a throw, with its chances and means as `Fraction`s.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        name: The table. `out` writes it as CSV.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        engine: Compare this engine, and not the rules' own: greedy, pipeline, longest or
            greedy-recount.
        fractions: Give each exact figure as a fraction in one cell, such as 5/216. CSV keeps its
            two parts in columns of their own.
        out: Write the table to a file in this folder, as CSV unless `format` says otherwise.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.table("pig", "distribution")[1].at_least
    Fraction(5, 6)
    """
    return TableReport(ask("table", locals()), Row, fractions)


def score(
    rules: Source,
    roll: Dice,
    *,
    all: bool = False,
    keep: bool = False,
    combo: str | None = None,
    engine: Engine | Iterable[Engine] | None = None,
    held: Dice | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
) -> ScoreResult:
    """Finds the best partition of one roll, beside each engine's.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        roll: The dice, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. A wild is `"w"`.
        all: List every partition.
        keep: Score the dice as a keep: all of them must score.
        combo: Score with this combination only.
        engine: Compare this engine, and not the rules' own: greedy, pipeline, longest or
            greedy-recount.
        held: The dice that were set aside in earlier throws, under rules that use `held`.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.

    >>> hotdice.score("greed-straight", [1, 2, 3, 4, 5, 6]).optimal
    2100
    """
    return ScoreResult(ask("score", locals()))


def check(
    rules: Source,
    scorer: Callable[..., Any] | Sequence[Path] | None = None,
    *,
    raises: bool = True,
    results: Path | None = None,
    keep: bool = False,
    combo: str | None = None,
    boxes: bool = False,
    timeout: float = 10,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    score_column: Column | None = None,
    category_column: Column | None = None,
    category: Mapping[str, str] | None = None,
    dice_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> Verdict:
    """Checks a scorer on every roll, in every order. In a test, the call alone is the assertion.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        scorer: A function from a list of dice to their points. A die is a number, the name of a
            face, or `"w"` for a wild. Or else a program and its arguments, as a list.
        boxes: Checks every combination alone. The function gets its name, and then the dice.
        raises: If false, a wrong scorer gives a verdict that is false, and no exception.
        results: Check scores in a table: CSV, Markdown, Gherkin, JSON, xlsx and the like (- for
            standard input).
        keep: Check the scores of keeps: every die must score, or the answer is 0.
        combo: Score each roll in this combination alone.
        timeout: Give up when the scorer neither reads nor answers for so many seconds. The default
            is 10.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        score_column: The column of the score, by its heading or its place from 1.
        category_column: The column that names each row's combination, or `none`.
        category: Say which combination a name in the column of categories stands for.
        dice_column: The column of the dice; for a column a die, give several or 1..5.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    Raises:
        WrongScorer: With the diagnosis, unless the scorer is right on every roll.
        ScorerError: If the scorer raises an exception, or gives no whole number.

    >>> hotdice.check("pig", lambda dice: 0 if dice == [1] else dice[0]).checked
    6
    """
    keywords = {key: value for key, value in locals().items() if key not in ("scorer", "raises")}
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
    fractions: bool = False,
    hand: Source | None = None,
    no_limit: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    name_column: Column | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> TurnResult:
    """Solves a turn: what it scores, and when to bank or what re-rolls can reach.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        target: Also find the best chance to end the turn with this total or more.
        player: Also find the exact mean of a strategy, named as for `simulate`.
        fractions: Also give the figures as exact fractions, where a turn has a last throw, as with
            re-rolls.
        hand: Play with these dice: [[die]] entries or an inventory table, or `fair`.
        no_limit: Solve a turn with triggers even if it is past the limits on its size.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        out: Write tables, charts, a cheat sheet to print and a strategy file for apps to this
            folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        name_column: The column of the names, by its heading or its place from 1.
        count_column: The column of the number owned, or `none` for one of each.
        wild_column: The column of the joker's face or weight, or `none`.
        weight_column: The column that lists the weights; for a column a face, give several or 2..7.
        face_column: The column that lists each die's faces; for a column a side, give several or
            2..7.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> round(hotdice.turn("farkle", target=1000).target_chance, 3)
    0.277
    """
    return TurnResult(ask("turn", locals()))


def game(
    rules: Source,
    *,
    full: bool = False,
    target: int | None = None,
    players: int | None = None,
    hand: Source | None = None,
    versus: Source | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    name_column: Column | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> RaceResult | CardResult:
    """Solves the whole game: the first player's edge in a race, or the best mean on a card.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        full: Also find the length of a race, and how often optimal play beats the turn strategy; on
            a card, the spread, the boxes, the bonuses, greedy play and the distribution, and with a
            `target` the chance of every other.
        target: On a card, also find the best chance of this final score or more.
        players: On a small card, 2 also finds the first player's chance when both play to win.
        hand: Give the first player these dice: [[die]] entries or an inventory table, or `fair`.
        versus: Give the second player these dice, and find each side's chance. The default is the
            same dice.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        name_column: The column of the names, by its heading or its place from 1.
        count_column: The column of the number owned, or `none` for one of each.
        wild_column: The column of the joker's face or weight, or `none`.
        weight_column: The column that lists the weights; for a column a face, give several or 2..7.
        face_column: The column that lists each die's faces; for a column a side, give several or
            2..7.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> round(hotdice.game("pig").first_player_wins, 4)
    0.5306
    """
    answer = ask("game", locals())
    race = RaceResult(answer)
    return CardResult(answer) if "expected_points" in race else race


def advise(
    rules: Source,
    roll: Dice | None = None,
    *,
    total: int = 0,
    left: int | None = None,
    target: int | None = None,
    final: int | None = None,
    box: str | None = None,
    scores: Sequence[int] | None = None,
    busts: int | Sequence[int] | None = None,
    hand: Iterable[int] | str | None = None,
    rerolls: int = 0,
    repeats: int = 0,
    their_repeats: int | Iterable[int] | None = None,
    offer: int | None = None,
    seat: int | None = None,
    counter: Mapping[str, int] | None = None,
    after: str | None = None,
    fractions: bool = False,
    held: Dice | None = None,
    card: Mapping[str, int] | None = None,
    their_card: Mapping[str, int] | Iterable[Mapping[str, int]] | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    threads: int | None = None,
) -> AdviseResult:
    """Says what to keep from a roll, and whether to bank, throw or fill a box.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        roll: The dice just thrown, as `[1, 1, 5]`, `"1 1 5"` or `"115"`. A wild is `"w"`.
            Unlike dice may have their kinds, as `["green:brain", "red:feet"]`.
        total: The turn total before this roll. The default is 0.
        left: With no roll: should you bank the `total`, or throw so many dice?
        target: Play only to end the turn with this total or more; values are then chances of that.
        final: On a card, play only for this final score or more; values are then chances of that.
        box: With re-rolls, play only for this box to fit; values are then chances of that.
        scores: Your banked score, and those of 1 to 7 opponents in the order in which they move
            after you; values are then chances to win, not points.
        busts: Your busts in a row so far and then the opponents', under rules with a penalty.
        hand: With unlike dice: the place in the rule file of each die of the roll, from 1.
        rerolls: The re-rolls made so far in this turn; 0 is the first throw. The default is 0.
        repeats: The repeats, such as extra yahtzees, for which the card has been paid. The default
            is 0.
        their_repeats: The same for each opponent's card, in the order of those.
        offer: Under piggybacking, with no roll: should you take over so many dice with the `total`?
        seat: Your seat from 1, under rules that finish the round. The default is the first, or the
            last if an opponent has reached the goal.
        counter: A counter's value now, such as saves=1, or the opponent's, such as their_saves=0.
        after: The trigger whose `reroll`, `change` or `add` has led to this roll. Only later ones
            are asked.
        fractions: Also give each value as an exact fraction, where it is one turn's and that has a
            last throw.
        held: The dice that have left the hand since it was last whole, under rules that use `held`;
            with re-rolls, those that were held and must stay.
        card: The boxes that are filled, each with its points.
        their_card: An opponent's whole card; values are then chances to win (repeats, once for each
            opponent).
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        threads: Work on this many threads. The default is one for each core.

    >>> hotdice.advise("farkle", total=350, left=3).options[0].action
    'throw'
    """
    return AdviseResult(ask("advise", locals()))


def simulate(
    rules: Source,
    *,
    player: str | Bot | Iterable[str | Bot] | None = None,
    command: Sequence[Path] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    even_seats: bool = False,
    show: bool = False,
    hand: Source | None = None,
    timeout: float = 10,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    name_column: Column | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> SimulateResult:
    """Plays seeded games between strategies: who wins, how long it takes and how close it is.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        player: A strategy or a function, once for each of 1 to 8 players, in playing order. A
            function answers as it does for `grade`.
        command: A program and its arguments, which plays the seats of the strategy `"bot"`.
        players: Simulate so many players, who all play the one strategy given, or else max-points.
        games: How many games to play. The default is 100000.
        seed: The same seed gives the same games, on any number of threads. The default is 1.
        even_seats: Also find the `game.start` that gives every seat the same chance.
        show: Also tell one game between these players, throw by throw.
        hand: Give every player these dice: [[die]] entries or an inventory table, or `fair`.
        timeout: Give up when the bot gives no answer for so many seconds. The default is 10.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        name_column: The column of the names, by its heading or its place from 1.
        count_column: The column of the number owned, or `none` for one of each.
        wild_column: The column of the joker's face or weight, or `none`.
        weight_column: The column that lists the weights; for a column a face, give several or 2..7.
        face_column: The column that lists each die's faces; for a column a side, give several or
            2..7.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.simulate("pig", players=3, games=1000).players["player"]
    [1, 2, 3]
    """
    return SimulateResult(ask("simulate", *seated(locals())))


def grade(
    rules: Source,
    bot: Bot | Sequence[Path] | None = None,
    *,
    timeout: float = 10,
    player: str | None = None,
    game: bool = False,
    seat: int | None = None,
    games: int | None = None,
    seed: int = 1,
    top: int = 10,
    max_cost: float | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    bom: bool = False,
) -> BotGrade:
    """Finds what a bot's play costs beside the best, and the mistakes that cost most.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        bot: A function that is given a `Situation`, and gives one of its `actions` or the index of
            one. It is asked about many games in no fixed order, and so should go by the situation
            alone. Or else a program and its arguments, as a list.
        max_cost: The result has `passed` if the bot costs no more than this: points or, in a race,
            a chance from 0 to 1.
        timeout: Give up when a program gives no answer for so many seconds.
        player: Grade one of the strategies of `simulate`.
        game: Grade the chance to win the race against the best play, and not the mean of one turn.
        seat: The bot's seat in that race, 1 or 2. The default is the first.
        games: Grade by a sample of so many games or turns, and not exactly. The bot may then play
            at random.
        seed: The seed of a sample's dice. The default is 1.
        top: List so many of the costliest mistakes. The default is 10.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    Raises:
        BotError: If the bot gives no legal action. An exception of its own comes out as it is.

    >>> round(hotdice.grade("pig", lambda situation: situation.actions[0]).cost, 3)
    4.808
    """
    return BotGrade(ask("grade", *graded(locals())))


def grade_log(
    log: Log,
    rules: Source | None = None,
    *,
    names: Sequence[str] | None = None,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    keep_column: Column | None = None,
    action_column: Column | None = None,
    box_column: Column | None = None,
    player_column: Column | None = None,
    game_column: Column | None = None,
    roll_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> LogGrade:
    """Grades each decision of games that were played, and splits results into luck and skill.

    Args:
        log: A `Match` or several. Or else the path of a file of saved matches, or of a table of
            rolls and choices.
        rules: Those of such a table. A match brings its own.
        names: Those of the players of each `Match`, in seat order.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        keep_column: The column of the dice that were kept or held.
        action_column: The column of what the player did next, such as bank or throw.
        box_column: The column of the box that was filled.
        player_column: The column that names the player, or `none`.
        game_column: The column that tells one game from the next, or `none`.
        roll_column: The column of the dice thrown; for a column a die, give several or 3..8.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> game = hotdice.Match("pig")
    >>> game.roll([4])
    >>> game.apply("bank")
    >>> hotdice.grade_log(game, names=["Ann", "Bo"]).players["mistakes"]
    [1, 0]
    """
    return LogGrade(ask("grade_log", logged(locals())))


def export(
    rules: Source,
    *,
    games: int = 1000,
    seed: int = 1,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    bom: bool = False,
) -> Export:
    """Lists the values and the best play of a whole race or card, for an app or for training.

    Its tables and its compact file are the `documents` of the result, which `out` writes.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        games: List the decisions of so many games of the best play. The default is 1000.
        seed: The seed of their dice. The default is 1.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.export("pig", set={"game.goal": 20}, games=10).states
    400
    """
    return Export(ask("export", locals()))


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
    threads: int | None = None,
    bom: bool = False,
) -> BalanceResult:
    """Says what each combination is worth, and how far a param can move before an engine breaks.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        engine: Compare this engine, and not the rules' own: greedy, pipeline, longest or
            greedy-recount.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.balance("pig").combinations[0].combination
    'pips'
    """
    return BalanceResult(ask("balance", locals()))


def review(
    *rules: Source,
    games: int | None = None,
    seed: int = 1,
    full: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    bom: bool = False,
) -> ReviewResult:
    """Says in plain words how long, fair, skilful and close a game is, and which rules matter.

    With two rule sets, or with one and `set`, it reviews both versions and says what changed.

    Args:
        rules: A preset's name, the path of a rule file or `Rules`, and perhaps a second version.
        games: How many games to play for each number of players. The default is as many as take
            about a second in all.
        seed: The same seed gives the same games, on any number of threads. The default is 1.
        full: Solve the race for two, and the turn without each rule, even if that takes more than a
            second or so.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.review("pig", games=500).sections[0].title
    'How long is a game?'
    """
    return ReviewResult(ask("review", locals()))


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
    threads: int | None = None,
    bom: bool = False,
) -> CompareResult:
    """Sets rule sets side by side, and lists the rolls that they score differently.

    Rules that are given alone, or twice, are compared with themselves under `set`. Otherwise `set`
    changes them all.

    Args:
        rules: Presets' names, paths of rule files or `Rules`, or one list of them.
        game: Also solve each game, for the first player's edge and the length.
        player: A player's strategy, once for each of 1 to 8 players, in playing order.
        players: Simulate so many players, who all play the one strategy given, or else max-points.
        games: How many games to play. The default is 100000.
        seed: The same seed gives the same games, on any number of threads. The default is 1.
        skip_card: Leave cards unsolved, which take far longer than throws and turns.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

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
    no_limit: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    bom: bool = False,
) -> TableReport[Row]:
    """Works out a grid of variants of the rules, a row each.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        vary: The values of each param, setting or `"players"`: `{"straight": range(0, 3001, 50)}`,
            or as the command takes them, `"straight=0..3000:50"`. Several make a grid.
        game: Also solve each variant's game, for `first_player_wins`.
        full: With `game`, also find its length, as `expected_turns`.
        player: A player's strategy, once for each of 1 to 8 players, in playing order.
        players: Simulate so many players, who all play the one strategy given, or else max-points.
        games: How many games to play. The default is 100000.
        seed: The same seed gives the same games, on any number of threads. The default is 1.
        target: Give only the five variants nearest to a figure, nearest first.
        shard: Work out only share I of N; the shares' rows together are the whole.
        resume: Go on from the rows that an interrupted run left in `out`.
        no_limit: Solve a game or a card even if it is past the limits on memory and work.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.

    >>> hotdice.sweep("greed", {"straight": range(1000, 3001, 500)})["straight"]
    [1000, 1500, 2000, 2500, 3000]
    """
    return TableReport(ask("sweep", locals()), Row)


def loadout(
    rules: Source,
    inventory: Source | None = None,
    *,
    by: Literal["throw", "turn", "card", "game"] | None = None,
    top: int = 10,
    fair: bool = False,
    shortlist: int | None = None,
    no_limit: bool = False,
    set: Settings | None = None,
    dice: int | tuple[int, int] | str | None = None,
    out: Path | None = None,
    force: bool = False,
    name_column: Column | None = None,
    count_column: Column | None = None,
    wild_column: Column | None = None,
    weight_column: Column | Iterable[Column] | None = None,
    face_column: Column | Iterable[Column] | None = None,
    skip_rows: Rows | None = None,
    read_rows: Rows | None = None,
    delimiter: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    threads: int | None = None,
    bom: bool = False,
) -> TableReport[RankedHand]:
    """Finds the best hands from the dice that you own.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        inventory: The path of a table of dice, or of `[[die]]` entries. Rules with badges need
            none.
        by: What to rank by. The default is the card or the game if the rules have one, else the
            turn.
        top: How many hands to list. The default is 10.
        fair: Allow any number of fair dice, not only as many as the inventory lacks.
        shortlist: Rank only this many likely hands, which is quicker but may miss the best.
        no_limit: Solve a game or a card even if it is past the limits on memory and work.
        set: Change a param, or a setting such as game.goal=4000.
        dice: Play with a hand of N dice; with A..B, tables cover A to B dice.
        out: Write files to this folder.
        force: Replace files that were edited, that answer another question or that hotdice did not
            write.
        name_column: The column of the names, by its heading or its place from 1.
        count_column: The column of the number owned, or `none` for one of each.
        wild_column: The column of the joker's face or weight, or `none`.
        weight_column: The column that lists the weights; for a column a face, give several or 2..7.
        face_column: The column that lists each die's faces; for a column a side, give several or
            2..7.
        skip_rows: Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or
            commented.
        read_rows: Read these rows, though they are hidden or look like a comment or a total.
        delimiter: What parts the columns: one character, or `tab`.
        decimal: The mark before decimals.
        threads: Work on this many threads. The default is one for each core.
        bom: Open CSV with a byte order mark, so that Excel reads accented names rightly.
    """
    return TableReport(ask("loadout", locals()), RankedHand)
