"""Hands a question to Rust."""

from __future__ import annotations

import json
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from . import _native
from ._errors import NoteWarning, RulesWarning, call_native, warn, wrong_keyword
from ._rules import Rules

_MOST_THREADS = 1024
_PATHS = ("rules", "out", "hand", "versus", "inventory", "results", "log")
_PAIRS = ("dice", "scores", "busts")


def ask(
    question: str,
    keywords: dict[str, Any],
    function: Callable[[Any, str], list[int] | str] | None = None,
    solved: _native.SolvedGame | None = None,
) -> _native.Answer:
    """Asks with the arguments of one of the public functions, by their names.

    `function` is the caller's scorer or bots. A game that is `solved` stands in for any rules.
    """
    __tracebackhide__ = True
    given = to_json({name: value for name, value in keywords.items() if name != "threads"})
    threads = checked_threads(keywords.get("threads", 1))
    answer = call_native(_native.ask, question, given, threads, function, solved)
    warn(answer.warnings, RulesWarning, stacklevel=2)
    warn(answer.notes, NoteWarning, stacklevel=2)
    return answer


def checked_threads(given: Any) -> int | None:
    """A number of threads, or `None` for one on each core."""
    threads = _for_json("threads", given)
    if threads is None or (type(threads) is int and 1 <= threads <= _MOST_THREADS):
        return threads
    raise wrong_keyword("threads", f"expected a whole number from 1 to {_MOST_THREADS}")


def to_json(keywords: dict[str, Any]) -> str:
    """Some keywords as Rust reads them."""
    return json.dumps({name: _for_json(name, value) for name, value in keywords.items()})


def dice_to_json(dice: Any) -> str:
    """The same for a roll alone."""
    return json.dumps(_for_json("roll", dice))


def _for_json(keyword: str, value: Any) -> Any:
    """A value as JSON can hold it."""
    match value:
        # For the command, a shell does this.
        case str() if keyword in _PATHS:
            return os.path.expanduser(value)
        case None | bool() | int() | str():
            return value
        case float() if abs(value) < float("inf"):
            return int(value) if value.is_integer() and abs(value) < 2**53 else value
        case Rules(origin=origin, text=text):
            return {"origin": origin, "text": text}
        case os.PathLike():
            return _for_json(keyword, os.fspath(value))
        case range() | Set() if keyword in _PAIRS:
            raise wrong_keyword(keyword, f"expected a pair in order, and not {value!r}")
        case _ if hasattr(value, "columns"):
            raise wrong_keyword(keyword, "save the data frame as CSV, and give its path")
        # A sweep's range may be far too long to list.
        case range() if keyword == "vary" and value and value.step > 0:
            return f"{value[0]}..{value[-1]}:{value.step}"
        case Mapping():
            return {str(key): _for_json(keyword, item) for key, item in value.items()}
        # The numbers and arrays of numpy, and the series of pandas.
        case _ if hasattr(value, "tolist") and not isinstance(value, float):
            return _for_json(keyword, value.tolist())
        case Iterable() if not isinstance(value, bytes | bytearray):
            return [_for_json(keyword, item) for item in value]
    raise wrong_keyword(keyword, f"hotdice has no use for {reprlib.repr(value)}")
