"""A caller's scorer under check: how Rust calls it, and what is raised if it is wrong."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable
from typing import Any

from .results import Verdict


class WrongScorer(AssertionError):
    """A scorer under check gave wrong answers. The message is the diagnosis."""

    __module__ = "hotdice"

    verdict: Verdict
    """All that the check found."""


class Batches:
    """A scorer of one roll as a scorer of many, which are given in JSON."""

    def __init__(self, scorer: Callable[..., Any]) -> None:
        self._scorer = scorer
        self.cause: Exception | None = None
        """The first exception that the scorer raised."""

    def __call__(self, box: str | None, rolls: str) -> list[int] | str:
        """The scores, or why there are none. A failure in one box does not stop the others."""
        scores = []
        for dice in json.loads(rolls):
            try:
                # It gets a copy, so that the roll can be named even if it changes the list.
                points = self._scorer(list(dice)) if box is None else self._scorer(box, list(dice))
            except Exception as cause:
                self.cause = self.cause or cause
                return f"the scorer raised {cause!r} on the roll {dice}"
            if not _is_whole(points):
                gave = f"gave {reprlib.repr(points)}, which is no 64-bit whole number"
                return f"the scorer {gave}, on the roll {dice}"
            scores.append(int(points))
        return scores


def _is_whole(points: Any) -> bool:
    try:
        return not isinstance(points, bool) and bool(int(points) == points and abs(points) < 2**63)
    except (TypeError, ValueError, OverflowError):
        return False
