"""Exceptions and warnings."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple, ParamSpec, TypeVar

from . import _native

P = ParamSpec("P")
T = TypeVar("T")


class Span(NamedTuple):
    """A stretch of one line of a rule file, in characters. Lines and columns count from 1."""

    line: int
    column: int
    length: int


class Error(Exception):
    """Why a question was refused. The message may quote a rule file, with a caret at the fault."""

    __module__ = "hotdice"

    span: Span | None = None
    """The place at fault in a rule file."""
    keyword: str | None = None
    """The keyword that is at fault, or that would mend the error."""


class RulesError(Error, ValueError):
    """The rules are wrong."""

    __module__ = "hotdice"


class InputError(Error, ValueError):
    """Something else that was given is wrong: a name, a roll, a keyword's value."""

    __module__ = "hotdice"


class LimitError(Error):
    """The work is past a stated limit."""

    __module__ = "hotdice"


class FileError(Error, OSError):
    """A file could not be read or written."""

    __module__ = "hotdice"


class ScorerError(Error):
    """A scorer under check failed to answer."""

    __module__ = "hotdice"


class BotError(Error):
    """A bot gave no legal action."""

    __module__ = "hotdice"


class RulesWarning(UserWarning):
    """Something is allowed but probably not meant, such as a combination that never matches."""

    __module__ = "hotdice"


class NoteWarning(UserWarning):
    """Something was passed over or assumed, such as a row or a column of a file."""

    __module__ = "hotdice"


_KINDS: dict[str, type[Error]] = {
    "rules": RulesError,
    "input": InputError,
    "limit": LimitError,
    "file": FileError,
    "scorer": ScorerError,
    "bot": BotError,
}


def call_native(function: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
    """Calls into Rust, and raises a refusal as the `Error` of its kind."""
    __tracebackhide__ = True
    try:
        return function(*args, **keywords)
    except _native.Refusal as refusal:
        fields = json.loads(refusal.args[0])
    error = _KINDS[fields["kind"]](fields["message"])
    error.keyword, error.span = fields["keyword"], fields["span"] and Span(**fields["span"])
    raise error


def wrong_keyword(keyword: str, problem: str) -> InputError:
    """The error for a value that cannot be handed to Rust."""
    error = InputError(f"`{keyword}`: {problem}")
    error.keyword = keyword
    return error


def warn(messages: Iterable[str], kind: type[Warning], stacklevel: int) -> None:
    """Warns on behalf of the frame so many levels above the caller."""
    for message in messages:
        warnings.warn(message, kind, stacklevel=stacklevel + 2)
