"""A solved game that one keeps."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._bot import graded
from ._call import ask, checked_threads, to_json
from ._computer import Computer
from ._errors import NoteWarning, RulesWarning, call_native, warn
from ._log import Log, logged
from ._match import Match, native_match, seed_or_new
from ._values import Bot, Dice, Path, Settings, Source
from .results import AdviseResult, BotGrade, Export, LogGrade

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


def solve(
    rules: Source,
    *,
    turn: bool = False,
    set: Settings | None = None,
    dice: int | None = None,
    no_limit: bool = False,
    no_cache: bool = False,
    threads: int | None = None,
) -> SolvedGame:
    """Solves the race or the card of some rules or, if they have neither, their turn.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        turn: Solve a turn for points and not the race, as a `Match` with `rounds` needs.
        set: Change a param, or a setting such as `{"game.goal": 4000}`.
        dice: Play with a hand of so many dice.
        no_limit: Solve a game even if it is past the limits on memory and work.
        no_cache: Neither read nor write the cache of solved games.
        threads: Work on so many threads. The default is one for each core.

    >>> round(hotdice.solve("pig").start_value, 4)
    0.5306
    """
    keywords = {name: value for name, value in locals().items() if name != "threads"}
    threads = checked_threads(threads)
    solved, warnings, notes = call_native(_native.SolvedGame.solve, to_json(keywords), threads)
    warn(warnings, RulesWarning, stacklevel=1)
    warn(notes, NoteWarning, stacklevel=1)
    return SolvedGame(solved)


class SolvedGame:
    """A game that was solved once, by `hotdice.solve`, and says what any point of it is worth.

    A value is what the player whose turn it is can expect with the best play. In a race, that is
    the chance to win against an opponent who plays as well. With more than two players, the
    opponent is taken to be the leader alone. Otherwise it is the mean final score.
    """

    __module__ = "hotdice"

    def __init__(self, solved: _native.SolvedGame) -> None:
        if not isinstance(solved, _native.SolvedGame):
            raise TypeError("a `SolvedGame` is made by `hotdice.solve`, or by `SolvedGame.load`")
        self._solved = solved

    @property
    def measure(self) -> Literal["win_chance", "final_score", "expected_points"]:
        """What its values are."""
        return json.loads(call_native(self._solved.measure))  # type: ignore[no-any-return]

    @property
    def start_value(self) -> float:
        """What a race or a card is worth to the first player, or else the mean of a turn."""
        return self._solved.start_value

    def start(self, seed: int | None = None) -> Match:
        """A new match of this game: for two in a race, and otherwise for one."""
        return Match._of(self._solved.start(seed_or_new(seed)))

    @overload
    def value(self, match: Match) -> float: ...
    @overload
    def value(self, match: Iterable[Match]) -> NDArray[numpy.float64]: ...
    def value(self, match: Match | Iterable[Match]) -> float | NDArray[numpy.float64]:
        """What a match is worth to its mover. Several matches give an array."""
        if isinstance(match, Match):
            return call_native(self._solved.value, match._game)
        import numpy

        return numpy.array([call_native(self._solved.value, game) for game in _each(match)])

    @overload
    def action_values(self, match: Match) -> list[float]: ...
    @overload
    def action_values(self, match: Iterable[Match]) -> NDArray[numpy.float64]: ...
    def action_values(self, match: Match | Iterable[Match]) -> list[float] | NDArray[numpy.float64]:
        """The same after each legal action. Several matches give a row each, padded with NaN."""
        if isinstance(match, Match):
            return call_native(self._solved.action_values, match._game)
        from ._batch import padded

        return padded([call_native(self._solved.action_values, game) for game in _each(match)])

    def best(self, match: Match) -> int:
        """The index of the best action. Of those that are worth the same, it is the first."""
        return call_native(self._solved.best, native_match(match))

    def value_at(self, roll: Dice | None = None, **keywords: Any) -> float:
        """The value of a situation that is given as for `hotdice.advise`.

        With no `roll`, no `left` and no `offer`, the whole hand is about to be thrown.

        >>> round(hotdice.solve("pig").value_at(scores=(90, 50)), 3)
        0.937
        """
        return call_native(self._solved.value_at, to_json({**keywords, "roll": roll}))

    def values_at(
        self,
        roll: ArrayLike | None = None,
        *,
        scores: ArrayLike | None = None,
        total: ArrayLike | None = None,
        left: ArrayLike | None = None,
        busts: ArrayLike | None = None,
        held: ArrayLike | None = None,
        rerolls: ArrayLike | None = None,
        repeats: ArrayLike | None = None,
        offer: ArrayLike | None = None,
        seat: ArrayLike | None = None,
        counter: Mapping[str, ArrayLike] | None = None,
        card: Mapping[str, ArrayLike] | None = None,
    ) -> NDArray[numpy.float64]:
        """The same for arrays of situations, which are broadcast together. It needs NumPy.

        `scores` and `busts` have the mover's and the opponent's along their last axis. `roll` and
        `held` have the dice along theirs, or are arrays of text. `counter` and `card` have an
        array for each name, in which a box that is open is NaN.

        >>> hotdice.solve("pig").values_at(scores=[[0, 0], [90, 50]]).round(3).tolist()
        [0.531, 0.937]
        """
        keywords = {name: value for name, value in locals().items() if name != "self"}
        from ._batch import values_at

        return values_at(self._solved, keywords)

    def computer(self, strategy: str = "optimal") -> Computer:
        """A player of this game, with a strategy such as `"wins:40%"` or `"easy"`."""
        player = call_native(self._solved.computer, strategy)
        return Computer._of(player, (self.computer, (strategy,)))

    def advise(self, roll: Dice | None = None, **keywords: Any) -> AdviseResult:
        """As `hotdice.advise`, with no second solve. In a race it needs the `scores`."""
        return AdviseResult(ask("advise", {**keywords, "roll": roll}, solved=self._solved))

    def grade(self, bot: Bot | Sequence[Path] | None = None, **keywords: Any) -> BotGrade:
        """As `hotdice.grade`, on whichever of a race, a card and a turn was solved."""
        keywords = {"threads": None, "timeout": 10, **keywords, "bot": bot}
        return BotGrade(ask("grade", *graded(keywords), solved=self._solved))

    def grade_log(self, log: Log, **keywords: Any) -> LogGrade:
        """As `hotdice.grade_log`, with no second solve."""
        keywords = logged({"threads": None, **keywords, "log": log})
        return LogGrade(ask("grade_log", keywords, solved=self._solved))

    def export(self, **keywords: Any) -> Export:
        """As `hotdice.export`, with no second solve."""
        return Export(ask("export", {"threads": None, **keywords}, solved=self._solved))

    def to_bytes(self) -> bytes:
        """The rules and the solve, in a form that any later release reads."""
        return call_native(self._solved.to_bytes)

    @classmethod
    def from_bytes(cls, saved: bytes) -> SolvedGame:
        """Reads a solved game. If its numbers do not serve this release, it is solved again."""
        return cls(call_native(_native.SolvedGame.from_bytes, saved))

    def save(self, path: Path) -> None:
        """Writes `to_bytes()` to a file, in place of any that is there."""
        call_native(self._solved.save, os.path.expanduser(path))

    @classmethod
    def load(cls, path: Path) -> SolvedGame:
        """Reads such a file."""
        return cls(call_native(_native.SolvedGame.load, os.path.expanduser(path)))

    def __deepcopy__(self, memo: dict[int, Any]) -> SolvedGame:
        return self

    def __reduce__(self) -> tuple[Callable[[bytes], SolvedGame], tuple[bytes]]:
        return type(self).from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<SolvedGame of {self._solved.name}: {self.measure} {self.start_value:.6g}>"


def _each(matches: Iterable[Match]) -> list[_native.Match]:
    is_one = isinstance(matches, Mapping) or not isinstance(matches, Iterable)
    return list(map(native_match, [matches] if is_one else matches))  # type: ignore[arg-type]
