"""A legal action as a few parts, each of which has one number in every situation of a game.

The legal actions differ from roll to roll, and there can be thousands. Their parts are few: to keep
a die of some face, to use a trigger, to stop, to throw. So an agent chooses a part at a time.
"""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]

STOP, THROW = 0, 1
_ANOTHER_WAY = "another way"


def throws_on(action: Json) -> bool:
    """Whether dice are thrown right after an action."""
    return action["action"] in ("throw", "reroll")


class Split(NamedTuple):
    """A legal action, as parts that come in any order and one that ends it."""

    action: Json
    parts: Counter[int]
    ending: int


class Parts:
    """The parts that the actions of one game are made of. Those that end an action come first."""

    def __init__(
        self, faces: Sequence[str], boxes: Sequence[str], triggers: Sequence[str], places: range
    ) -> None:
        self.endings = ("stop", "throw", "take the offer", *(f"fill {box}" for box in boxes))
        self.names = (
            *self.endings,
            *(f"keep {face}" for face in faces),
            *(f"use {trigger}" for trigger in triggers),
            *(f"pick {face}" for face in faces if triggers),
            *(f"leave die {place}" for place in places),
            _ANOTHER_WAY,
        )
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def split(self, actions: Iterable[Json]) -> list[Split]:
        """The parts of some legal actions, of which no two have the same."""
        splits = [Split(action, self._main(action), self._ending(action)) for action in actions]
        for alike in _alike(splits):
            details = [self._details(split.action) for split in alike]
            shared = reduce(operator.and_, details)
            for split, own in zip(alike, details, strict=True):
                split.parts.update(own - shared)
        for alike in _alike(splits):
            for count, split in enumerate(alike[1:], 1):
                split.parts[self._numbers[_ANOTHER_WAY]] = count
        return splits

    def _ending(self, action: Json) -> int:
        if "box" in action:
            return self._numbers[f"fill {action['box']}"]
        if action.get("offer"):
            return self._numbers["take the offer"]
        return THROW if throws_on(action) else STOP

    def _main(self, action: Json) -> Counter[int]:
        # An action that scores the roll keeps all of it, which nobody should have to spell out.
        kept = [] if action["action"] == "score" else action["keep"].split()
        return (
            self._count("keep", kept)
            + self._count("use", action.get("triggers", ()))
            + self._count("pick", action.get("picked", "").split())
        )

    def _details(self, action: Json) -> Counter[int]:
        """What tells apart actions whose main parts are the same."""
        left = self._count("leave die", action.get("hand", "").split(","))
        return left + self._count("keep", action["keep"].split())

    def _count(self, verb: str, things: Iterable[str]) -> Counter[int]:
        # A trigger can bring in a die or a face that has no part. `another way` then stands in.
        numbers = (self._numbers.get(f"{verb} {thing}") for thing in things)
        return Counter(number for number in numbers if number is not None)


def _alike(splits: list[Split]) -> list[list[Split]]:
    groups = defaultdict(list)
    for split in splits:
        groups[split.ending, frozenset(split.parts.items())].append(split)
    return [group for group in groups.values() if len(group) > 1]


class Decision:
    """A choice among legal actions that is made part by part.

    A part that all the actions still open have is no choice, and so is taken unasked.
    """

    def __init__(self, splits: list[Split]) -> None:
        self._narrow(splits)

    def _narrow(self, splits: list[Split]) -> None:
        self._open = splits
        self.chosen = reduce(operator.and_, (split.parts for split in splits))
        """The parts so far."""
        self.complete = {split.ending: split for split in splits if split.parts == self.chosen}
        """By its ending, each action that lacks only that."""

    @property
    def action(self) -> Json | None:
        """The action, once no other is open."""
        return self._open[0].action if len(self._open) == 1 else None

    def legal(self) -> set[int]:
        """The parts that can come next."""
        parts = (part for split in self._open for part in split.parts.items())
        return {*self.complete, *(part for part, count in parts if count > self.chosen[part])}

    def choose(self, part: int) -> None:
        """Takes one of those."""
        if part in self.complete:
            self._narrow([self.complete[part]])
        else:
            self._narrow([split for split in self._open if split.parts[part] > self.chosen[part]])
