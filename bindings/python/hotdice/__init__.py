"""Exact odds, best scores and optimal play for dice-scoring games.

Each question of the `hotdice` command is a function of the same name. It takes the rules first,
then the command's arguments, and then its flags as keywords.

>>> import hotdice
>>> hotdice.table("farkle")[-1].bust
Fraction(5, 216)
>>> hotdice.advise("farkle-simple", [1, 5, 3], total=250).options[0].action
'bank'

These keywords mean the same wherever they appear:

set
    Changes params or settings: `{"straight": 2000, "game.goal": 4000}`.
dice
    Plays with so many dice. With a pair, tables cover that range of sizes.
engine
    Compares these engines with the optimum, and not those of the rules.
out, force, bom
    Writes the command's files to the folder `out`. `force` replaces files that were edited or
    that answer another question, and `bom` opens each CSV file with the mark that Excel needs.
no_limit, no_cache
    Solves a game that is past the stated limits; neither reads nor writes the cache of games.
threads
    Works on so many threads, and not on one for each core.
name_column, weight_column, count_column, wild_column, face_column, delimiter, decimal
    Settle what a table of dice leaves open. A column goes by its heading, or its place from 1.
skip_rows, read_rows
    Say which rows of a table are not data, and which are: `4`, `"4..9"` or `"hidden"`.
"""

from . import results
from ._errors import (
    Error,
    FileError,
    InputError,
    LimitError,
    NoteWarning,
    RulesError,
    RulesWarning,
    ScorerError,
    Span,
    WrongScorer,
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

__all__ = [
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
