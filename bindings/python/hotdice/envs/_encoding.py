"""A game as arrays of one size: what an agent sees, and which actions it may take."""

from __future__ import annotations

import json
import reprlib
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import SupportsIndex, TypeAlias

import numpy
from numpy.typing import NDArray

from .._bot import as_index
from .._errors import BotError, call_native
from .._match import Match, native_match
from ..results import Situation
from ._parts import THROW, Decision, Json, Parts

Observation: TypeAlias = NDArray[numpy.float32]
Mask: TypeAlias = NDArray[numpy.int8]
Policy: TypeAlias = Callable[[Observation, Mask], SupportsIndex]
"""A function from an observation and a mask to an action that the mask allows."""

# The words for some figures, with `{}` for what each is of; those things; and the figures.
_Figures: TypeAlias = tuple[str, Sequence[object], Iterable[float]]
_ONE = ("",)

BOUND = 100.0
"""Turn totals have no limit, but a space must have one."""

_THROWS_FOR_THE_UNIT = 200


class Encoding:
    """The actions and the observations of matches such as this one.

    >>> from hotdice.envs import Encoding
    >>> Encoding(hotdice.Match("pig")).action_names[:2]
    ('stop', 'throw')
    """

    __module__ = "hotdice.envs"

    action_names: tuple[str, ...]
    """What each action means, which is the same in every situation."""
    observation_names: tuple[str, ...]
    """What each number of an observation is."""
    unit: int
    """Points are observed in these units, but the scores of a race as shares of its goal."""

    def __init__(self, match: Match) -> None:
        self._dice, self._faces, pieces = json.loads(call_native(native_match(match).pieces))
        self._start = start = match.again(0).situation.to_dict()
        self._counters = {counter["name"]: counter["most"] for counter in pieces["counters"]}
        self._boxes = pieces["boxes"]
        unlike = sum(start.get("bag", {}).values()) or len(start.get("kinds", ()))
        self._places = range(1, unlike + 1)
        self._parts = Parts(self._faces, self._boxes, pieces["optional_triggers"], self._places)
        self.unit = _unit(match)
        self.action_names = self._parts.names
        figures = self._figures(start, None, 0)
        self.observation_names = tuple(
            words.format(of) for words, each, _ in figures for of in each
        )

    def bot(self, policy: Policy) -> Callable[[Situation], int]:
        """An agent as a bot, which `hotdice.grade` and `hotdice.simulate` take."""

        def play(situation: Situation) -> int:
            fields = situation._json
            decision = self._decision(fields)
            while decision.action is None:
                legal = decision.legal()
                given = policy(self._observe(fields, decision, fields["mover"]), self._mask(legal))
                part = as_index(given)
                if part is None or part not in legal:
                    allowed = f"the mask allows only {sorted(legal)}"
                    raise BotError(f"the policy gave {reprlib.repr(given)}, but {allowed}")
                decision.choose(part)
            return int(decision.action["index"])

        return play

    def _decision(self, situation: Json) -> Decision:
        return Decision(self._parts.split(situation["actions"]))

    def _mask(self, legal: Iterable[int]) -> Mask:
        mask = numpy.zeros(len(self.action_names), numpy.int8)
        mask[list(legal)] = 1
        return mask

    def _observe(self, situation: Json, decision: Decision | None, seat: int) -> Observation:
        figures = self._figures(situation, decision, seat)
        flat = numpy.array([figure for *_, each in figures for figure in each], numpy.float32)
        return flat.clip(-BOUND, BOUND, out=flat)

    def _figures(self, situation: Json, decision: Decision | None, seat: int) -> Iterator[_Figures]:
        players, present = len(self._start["scores"]), len(situation["scores"])
        if players > 1:
            yield "is to move", _ONE, [situation["mover"] == seat]
            yield "sits in seat {}", range(1, players + 1), _one_hot(seat, players)
        if "goal" in self._start:
            yield "is in a final round", _ONE, ["to_beat" in situation]
            yield "score to beat", _ONE, [situation.get("to_beat", 0) / self._start["goal"]]
        if rounds := self._start.get("rounds_left"):
            yield "rounds left", _ONE, [situation.get("rounds_left", 1) / rounds]
        # A bot may be seated with more players or fewer than its agent was trained with.
        for later in range(players):
            whose = f"opponent {later}'s" if later else "own"
            own = self._of_a_player(situation, (seat + later) % present)
            for words, each, figures in own:
                yield f"{whose} {words}", each, figures if later < present else [0] * len(each)
        yield from self._of_the_turn(situation)
        yield from self._of_the_decision(decision)

    def _of_a_player(self, situation: Json, seat: int) -> Iterator[_Figures]:
        yield "score", _ONE, [situation["scores"][seat] / self._start.get("goal", self.unit)]
        if "busts" in self._start:
            yield "busts in a row", _ONE, [situation["busts"][seat]]
        if self._counters:
            counters, mosts = situation["counters"][seat], self._counters.items()
            yield "counter {}", [*self._counters], [counters[name] / most for name, most in mosts]
        if self._boxes:
            card = situation["cards"][seat]
            yield "box {} is filled", self._boxes, [box in card for box in self._boxes]
            yield "points in {}", self._boxes, [card.get(box, 0) / self.unit for box in self._boxes]

    def _of_the_turn(self, situation: Json) -> Iterator[_Figures]:
        yield "total", _ONE, [situation["total"] / self.unit]
        yield "dice in hand", _ONE, [situation["left"] / self._dice]
        for words, key in (("dice that show {}", "roll"), ("held dice that show {}", "held")):
            dice = situation.get(key, "").split()
            yield words, self._faces, [dice.count(face) / self._dice for face in self._faces]
        if "rerolls_left" in self._start:
            yield "re-rolls left", _ONE, [situation["rerolls_left"]]
        if full := self._start.get("bag"):
            bag, kinds = situation["bag"], situation.get("kinds", [])
            yield "{} dice in the bag", [*full], [bag[kind] / (full[kind] or 1) for kind in full]
            yield "{} dice in hand", [*full], [kinds.count(kind) / self._dice for kind in full]

    def _of_the_decision(self, decision: Decision | None) -> Iterator[_Figures]:
        """The parts that are chosen, and what would come of each ending if it were taken now."""
        endings, names = self._parts.endings, self.action_names
        chosen = dict(decision.chosen) if decision else {}
        ends = {end: split.action for end, split in decision.complete.items()} if decision else {}
        others = range(len(endings), len(names))
        yield "chosen: {}", names[others.start :], [chosen.get(part, 0) for part in others]
        totals = [
            ends[end]["total"] / self.unit if end in ends else 0 for end in range(others.start)
        ]
        yield "total after: {}", endings, totals
        throw = ends.get(THROW, {})
        counts = range(1, self._dice + 1)
        yield "would throw {} dice", counts, _one_hot(throw.get("left", 0) - 1, self._dice)
        left = throw.get("hand", "").split(",")
        yield "would throw die {}", self._places, [str(place) in left for place in self._places]


def _one_hot(place: int, size: int) -> list[bool]:
    return [other == place for other in range(size)]


def _unit(match: Match) -> int:
    """The least power of ten above what a first throw is worth on average."""
    worths = []
    for seed in range(_THROWS_FOR_THE_UNIT):
        game = match.again(seed)
        game.throw()
        totals = game.actions["total"] or [game.scores[0] - match.again(seed).scores[0]]
        worths.append(max(map(abs, totals)))
    return int(10 ** len(str(int(statistics.fmean(worths)))))
