"""Games that were played, as Rust takes them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from ._errors import wrong_keyword
from ._match import Match
from ._values import Path

Log: TypeAlias = Match | Iterable[Match] | Path


def logged(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `grade_log`, with any matches in their saved form."""
    log = keywords["log"]
    if isinstance(log, str | os.PathLike):
        return keywords
    matches = list(log) if isinstance(log, Iterable) else [log]
    if not all(isinstance(match, Match) for match in matches):
        raise wrong_keyword("log", "expected a `Match`, several of them, or the path of a file")
    return {**keywords, "log": None, "matches": [match.to_json() for match in matches]}
