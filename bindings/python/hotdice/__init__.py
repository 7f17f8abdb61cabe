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
"""

from . import results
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
from ._native import VERSION as __version__
from ._questions import (
    advise,
    analyze,
    balance,
    check,
    compare,
    game,
    loadout,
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

__all__ = [
    "BotError",
    "Error",
    "FileError",
    "InputError",
    "LimitError",
    "NoteWarning",
    "Record",
    "Report",
    "Row",
    "Rules",
    "RulesError",
    "RulesWarning",
    "ScorerError",
    "Span",
    "Table",
    "WrongScorer",
    "__version__",
    "advise",
    "analyze",
    "balance",
    "check",
    "compare",
    "game",
    "loadout",
    "results",
    "rules",
    "score",
    "simulate",
    "sweep",
    "table",
    "turn",
]
