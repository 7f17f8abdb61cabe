"""A game in progress."""

from __future__ import annotations

import json
import os
import reprlib
import secrets
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

from . import _native
from ._bot import as_index
from ._call import dice_to_json, to_json
from ._errors import InputError, RulesWarning, call_native, warn, wrong_keyword
from ._records import Table
from ._values import Dice, Path, Settings, Source
from .results import LegalAction, Outcome, Situation, Step

# No roll has so many actions, and any platform's index holds this.
_PAST_ANY_ACTION = 2**31


class Match:
    """A game in progress, under any rules and for one to eight players.

    It waits for dice or for a player in turn. When a turn ends it is scored, and the dice pass on.
    A step that is refused raises `InputError` with the reason, and leaves the match as it was.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        players: How many play.
        seed: The same seed throws the same dice. By default each match has a new one.
        rounds: Each plays so many turns for points, and there is no goal. Rules with no `[game]`
            and no `[card]` have one round by default.
        set: Change a param, or a setting such as `{"game.goal": 4000}`.
        dice: Play with a hand of so many dice.

    >>> game = hotdice.Match("farkle-simple")
    >>> game.roll([1, 5, 5, 2, 3, 3])
    >>> game.apply("keep 1 5 5, bank")
    >>> game.scores, game.mover, game.next
    ([200, 0], 1, 'dice')
    """

    __module__ = "hotdice"
    __slots__ = ("_game",)

    def __init__(
        self,
        rules: Source,
        *,
        players: int = 2,
        seed: int | None = None,
        rounds: int | None = None,
        set: Settings | None = None,
        dice: int | None = None,
    ) -> None:
        keywords = {"rules": rules, "players": players, "rounds": rounds, "set": set, "dice": dice}
        keywords["seed"] = seed_or_new(seed)
        self._game, warnings = call_native(_native.Match.start, to_json(keywords))
        warn(warnings, RulesWarning, stacklevel=1)

    @classmethod
    def _of(cls, game: _native.Match) -> Match:
        match = cls.__new__(cls)
        match._game = game
        return match

    @property
    def next(self) -> Literal["dice", "player", "nobody"]:
        """Who takes the next step: the dice, the `mover` or, once the game is over, nobody."""
        return self._game.next

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._game.next == "nobody"

    @property
    def mover(self) -> int:
        """The player whose turn it is, from 0."""
        return self._game.mover

    @property
    def scores(self) -> list[int]:
        """Each player's score, without the turn in progress."""
        return self._game.scores

    @property
    def winner(self) -> int | None:
        """The winner, from 0, if the game is over and is no tie."""
        return self._game.winner

    @property
    def seed(self) -> int:
        """The seed of its dice."""
        return self._game.seed

    @property
    def situation(self) -> Situation:
        """All that the players can see, with the legal actions. It is what a bot is given."""
        return Situation(json.loads(call_native(self._game.situation)))

    @property
    def actions(self) -> Table[LegalAction]:
        """The legal actions, which are none unless a player is to move."""
        return Table(json.loads(call_native(self._game.actions)), LegalAction)

    @property
    def action_words(self) -> list[str]:
        """Each of them as a player would say it, such as `"keep 1 5, bank"`."""
        return self._game.action_words()

    @property
    def action_count(self) -> int:
        """How many there are. It is far quicker than `len(actions)`."""
        return self._game.action_count

    @property
    def outcomes(self) -> Table[Outcome]:
        """Each way in which the next throw can land, with its chance, if dice are next."""
        return Table(json.loads(call_native(self._game.outcomes)), Outcome)

    @property
    def steps(self) -> Table[Step]:
        """Every throw and action so far, each also in words."""
        return Table(json.loads(call_native(self._game.steps)), Step)

    def throw(self) -> None:
        """Throws the match's own dice."""
        call_native(self._game.throw)

    def roll(self, dice: Dice | Outcome) -> None:
        """Takes dice that you have thrown, as `[1, 1, 5]` or `"1 1 5"`, or one of the `outcomes`.

        Dice that differ need their kinds, as in `"green:brain"`. After a hold, give the new dice
        or the whole hand.
        """
        thrown = dice.roll if isinstance(dice, Outcome) else dice
        call_native(self._game.roll, dice_to_json(thrown))

    def apply(self, action: SupportsIndex | str | LegalAction) -> None:
        """Takes one of the `actions`, which may also be given by its index or in words."""
        if type(action) is not int or not 0 <= action < _PAST_ANY_ACTION:
            action = self._index(action)
        call_native(self._game.apply, action)

    def find(self, words: str) -> int:
        """The index of an action such as `"keep 1 5, bank"`, `"hold 6 6"` or `"full house"`."""
        return call_native(self._game.find, words)

    def _index(self, action: object) -> int:
        if isinstance(action, str):
            return self.find(action)
        if isinstance(action, LegalAction):
            if self.next == "player" and action not in self.actions[action.index :][:1]:
                raise InputError("that action is of another situation, and is not legal here")
            return action.index
        index = as_index(action)
        if index is None or not 0 <= index < _PAST_ANY_ACTION:
            expected = "expected one of the `actions`, its index from 0, or words"
            raise wrong_keyword("action", f"{expected}, and not {reprlib.repr(action)}")
        return index

    def undo(self) -> bool:
        """Takes back the last throw or action, and says whether there was one."""
        return call_native(self._game.undo)

    def copy(self, seed: int | None = None) -> Match:
        """A game of its own from this point. It throws the same dice, unless it has a new seed."""
        return self._of(self._game.with_seed(self.seed if seed is None else seed_or_new(seed)))

    def again(self, seed: int | None = None) -> Match:
        """The start of another game on the same terms. It is far quicker than a new `Match`."""
        return self._of(self._game.again(seed_or_new(seed)))

    def to_json(self) -> str:
        """The rules, the seed and every step so far, in a form that any later release reads."""
        return call_native(self._game.to_json)

    @classmethod
    def from_json(cls, text: str) -> Match:
        """Reads a saved match, and checks each of its steps against its rules."""
        return cls._of(call_native(_native.Match.from_json, text))

    def save(self, path: Path) -> None:
        """Writes `to_json()` to a file, in place of any that is there."""
        call_native(self._game.save, os.path.expanduser(path))

    @classmethod
    def load(cls, path: Path) -> Match:
        """Reads such a file."""
        return cls._of(call_native(_native.Match.load, os.path.expanduser(path)))

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], Match], tuple[str]]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        doing = {"dice": "is to throw", "player": "is to choose"}.get(self.next)
        state = f"player {self.mover} {doing}" if doing else "over"
        return f"<Match of {self._game.name}: scores {self.scores}, {state}>"


def seed_or_new(seed: int | None) -> int:
    """A seed that Rust can hold. A new one has the 53 bits that any reader of JSON keeps."""
    whole = secrets.randbits(53) if seed is None else as_index(seed)
    if whole is None or not 0 <= whole < 2**64:
        raise wrong_keyword("seed", "expected a whole number from 0 to 2**64 - 1")
    return whole


def native_match(match: Match) -> _native.Match:
    """The part of a match that Rust takes."""
    if not isinstance(match, Match):
        raise InputError(f"expected a `Match`, and not {type(match).__name__}")
    return match._game
