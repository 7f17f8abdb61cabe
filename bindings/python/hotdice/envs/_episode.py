"""A match as both environments step it."""

from __future__ import annotations

import reprlib
from typing import Any

import numpy

from .._bot import as_index
from .._errors import wrong_keyword
from .._match import Match
from .._values import Settings, Source
from ._encoding import Encoding, Mask, Observation
from ._parts import THROW, throws_on

MOST_STEPS = 10_000


class Episode:
    """A match that waits for a part of an action, or for a player to throw and so begin a turn.

    That first throw gives every turn a step, even where the dice leave no choice.
    """

    def __init__(
        self,
        rules: Source,
        players: int | None,
        rounds: int | None,
        set: Settings | None,
        dice: int | None,
        max_steps: int,
    ) -> None:
        if (as_index(max_steps) or 0) < 1:
            raise wrong_keyword("max_steps", "expected a whole number from 1")
        terms: dict[str, Any] = {"rounds": rounds, "set": set, "dice": dice, "seed": 0}
        self.match = Match(rules, players=2 if players is None else players, **terms)
        self.is_a_race = self.match.situation.goal is not None
        if players is None and not self.is_a_race:
            self.match = Match(rules, players=1, **terms)
        self.players = len(self.match.scores)
        if self.is_a_race and self.players == 1:
            raise wrong_keyword("players", "a race needs two; for one, give a number of `rounds`")
        self.encoding, self._max_steps = Encoding(self.match), max_steps
        self._restart(0)

    def reset(self, random: numpy.random.Generator) -> None:
        """Starts another match."""
        self._restart(int(random.integers(2**53)))

    def _restart(self, seed: int) -> None:
        self.match, self._steps = self.match.again(seed), 0
        self._paid = self._earned()
        self.catch_up()

    @property
    def is_cut_short(self) -> bool:
        """Whether it has had all its steps, and has not ended."""
        return self._steps >= self._max_steps and not self.match.is_over

    def observe(self, seat: int) -> Observation:
        """The game as one player sees it."""
        return self.encoding._observe(self._situation, self._decision, seat)

    def mask(self) -> Mask:
        """A 1 for each action that the mover may take."""
        return self.encoding._mask(self._legal())

    def _legal(self) -> set[int]:
        return self._decision.legal() if self._decision else {THROW}

    def step(self, action: object) -> bool:
        """Takes an action if the mask allows it, and says whether it does."""
        part, count = as_index(action), len(self.encoding.action_names)
        if part is None or not 0 <= part < count:
            expected = f"expected a whole number from 0 to {count - 1}"
            raise wrong_keyword("action", f"{expected}, and not {reprlib.repr(action)}")
        self._steps += 1
        if part not in self._legal():
            return False
        if self._decision is not None:
            self._decision.choose(part)
            self._go_on()
        elif not self.match.is_over:
            self.match.throw()
            self.catch_up()
        return True

    def catch_up(self) -> None:
        """Looks at a match that has moved, and takes any action in which there is no choice."""
        self._look()
        self._go_on()

    def _look(self) -> None:
        self._situation = situation = self.match.situation._json
        self._decision = self.encoding._decision(situation) if situation["actions"] else None

    def _go_on(self) -> None:
        while self._decision and (action := self._decision.action):
            mover = self.match.mover
            self.match.apply(action["index"])
            if throws_on(action) and (self.match.next, self.match.mover) == ("dice", mover):
                self.match.throw()
            self._look()

    def rewards(self) -> list[float]:
        """What each player has earned since this was last asked."""
        before, self._paid = self._paid, self._earned()
        return [now - then for now, then in zip(self._paid, before, strict=True)]

    def _earned(self) -> list[float]:
        if not self.is_a_race:
            return [float(score) for score in self.match.scores]
        if self.match.winner is None:
            return [self.match.is_over / self.players] * self.players
        return [float(seat == self.match.winner) for seat in range(self.players)]
