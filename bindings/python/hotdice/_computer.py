"""The program as a player of matches."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, TypeAlias

from . import _native
from ._errors import call_native
from ._match import Match, native_match
from .results import Handicap

# A call that makes the same player again, which is how one is pickled.
_Origin: TypeAlias = tuple[Callable[..., "Computer"], tuple[Any, ...]]


class Computer:
    """Plays a strategy in the matches of one game.

    Args:
        match: Any match of that game. It is solved only if the strategy needs that, and
            `SolvedGame.computer` needs no second solve.
        strategy: One of those of `simulate`, such as `"optimal"`, `"wins:40%"` or `"easy"`.

    >>> game = hotdice.Match("pig")
    >>> game.roll([4])
    >>> game.action_words[hotdice.Computer(game, "bank-at:20").choose(game)]
    'keep 4, throw'
    """

    __module__ = "hotdice"

    def __init__(self, match: Match, strategy: str = "optimal") -> None:
        self._player = call_native(_native.Computer.of, native_match(match), strategy)
        self._origin: _Origin = type(self), (match.again(0), strategy)

    @classmethod
    def _of(cls, player: _native.Computer, origin: _Origin) -> Computer:
        computer = cls.__new__(cls)
        computer._player, computer._origin = player, origin
        return computer

    @property
    def strategy(self) -> str:
        """What it plays."""
        return self._player.strategy

    @property
    def handicap(self) -> Handicap | None:
        """How strong it is, if its strategy is one of a stated strength."""
        fields = json.loads(call_native(self._player.handicap))
        return None if fields is None else Handicap(fields)

    def choose(self, match: Match) -> int:
        """The index of the action that it takes."""
        return call_native(self._player.choose, native_match(match))

    def __deepcopy__(self, memo: dict[int, object]) -> Computer:
        return self

    def __reduce__(self) -> _Origin:
        return self._origin

    def __repr__(self) -> str:
        return f"<Computer that plays {self.strategy}>"
