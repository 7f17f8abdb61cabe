"""Exact odds, best scores and optimal play for dice-scoring games.

Each question of the `hotdice` command is a function of the same name. It takes the rules first,
then the command's arguments, and then its flags as keywords.

>>> import hotdice
>>> hotdice.table("farkle")[-1].bust
Fraction(5, 216)
>>> hotdice.advise("farkle-simple", [1, 5, 3], total=250).options[0].action
'bank'

`help(hotdice.turn)` explains each keyword of a question. A flag that repeats takes one value or a
list, and values are Python's own: `set={"game.goal": 4000}`, `dice=(3, 8)`, `card={"ones": 3}`.

`Match` steps through a game, and `solve` gives a game that says what any point of it is worth.
"""

from . import results
from ._computer import Computer
from ._errors import (
    BotError,
    Error,
    FileError,
    InputError,
    LimitError,
    NoteWarning,
    RulesError,
    RulesWarning,
    ScorerError,
    Span,
)
from ._match import Match
from ._native import VERSION as __version__
from ._questions import (
    advise,
    analyze,
    balance,
    check,
    compare,
    export,
    game,
    grade,
    grade_log,
    loadout,
    review,
    rules,
    score,
    simulate,
    sweep,
    table,
    turn,
)
from ._records import Record, Row, Table
from ._report import Report
from ._rules import Rules
from ._scorer import WrongScorer
from ._solved import SolvedGame, solve
from .results import LegalAction, Situation

__all__ = [
    "BotError",
    "Computer",
    "Error",
    "FileError",
    "InputError",
    "LegalAction",
    "LimitError",
    "Match",
    "NoteWarning",
    "Record",
    "Report",
    "Row",
    "Rules",
    "RulesError",
    "RulesWarning",
    "ScorerError",
    "Situation",
    "SolvedGame",
    "Span",
    "Table",
    "WrongScorer",
    "__version__",
    "advise",
    "analyze",
    "balance",
    "check",
    "compare",
    "export",
    "game",
    "grade",
    "grade_log",
    "loadout",
    "results",
    "review",
    "rules",
    "score",
    "simulate",
    "solve",
    "sweep",
    "table",
    "turn",
]
