"""A Gymnasium environment for any rules. Importing it registers `hotdice/Dice-v0`."""

from __future__ import annotations

from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as missing:
    advice = "this environment needs Gymnasium: pip install gymnasium"
    raise ModuleNotFoundError(advice, name=missing.name) from missing
import numpy

from .._bot import as_index, decide
from .._computer import Computer
from .._errors import wrong_keyword
from .._match import Match
from .._values import Bot, Settings, Source
from ._encoding import BOUND, Mask, Observation
from ._episode import MOST_STEPS, Episode
from ._story import RENDER_MODES, Story


class DiceEnv(gymnasium.Env[Observation, Any]):
    """One player of a game, in which the program plays any others.

    The reward is 1 for winning a race, and otherwise the points that the player scores. An action
    that `info["action_mask"]` bars changes nothing, and sets `info["illegal"]`.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        players: How many play. The default is two in a race, and otherwise one.
        seat: The agent's place among them, from 1. With `None`, each episode draws one.
        opponent: Who plays the others: a strategy of `simulate`, a `Computer`, or a bot.
        rounds: Play so many turns for points, and not the race.
        set: Change a param, or a setting such as `{"game.goal": 4000}`.
        dice: Play with a hand of so many dice.
        max_steps: An episode is truncated after so many steps.
        render_mode: With `"ansi"`, `render` gives the match so far in words. With `"human"`,
            each step is printed.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Source,
        *,
        players: int | None = None,
        seat: int | None = 1,
        opponent: str | Computer | Bot = "max-points",
        rounds: int | None = None,
        set: Settings | None = None,
        dice: int | None = None,
        max_steps: int = MOST_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self._story = Story(render_mode)
        self._episode = episode = Episode(rules, players, rounds, set, dice, max_steps)
        if seat is not None and not 1 <= (as_index(seat) or 0) <= episode.players:
            raise wrong_keyword("seat", f"expected `None`, or a seat from 1 to {episode.players}")
        if not isinstance(opponent, str | Computer) and not callable(opponent):
            raise wrong_keyword("opponent", "expected a strategy, a `Computer` or a function")
        if isinstance(opponent, str) and episode.players > 1:
            opponent = Computer(episode.match, opponent)
        self._opponent, self._draws_a_seat, self._seat = opponent, seat is None, (seat or 1) - 1
        self.render_mode = render_mode
        self.encoding = episode.encoding
        """The names of the actions and the observations, and the way to grade an agent."""
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.action_names))
        shape = (len(self.encoding.observation_names),)
        self.observation_space = gymnasium.spaces.Box(-BOUND, BOUND, shape, numpy.float32)

    @property
    def match(self) -> Match:
        """A copy of the match, such as for `hotdice.grade_log`."""
        return self._episode.match.copy()

    def action_masks(self) -> Mask:
        """A 1 for each action that is legal now."""
        return self._episode.mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a match, and plays it up to the agent's first turn."""
        super().reset(seed=seed)
        self._episode.reset(self.np_random)
        if self._draws_a_seat:
            self._seat = int(self.np_random.integers(self._episode.players))
        self._play_the_others()
        return self._episode.observe(self._seat), self._info(is_legal=True)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on until the agent is needed again."""
        episode, seat = self._episode, self._seat
        is_legal = episode.step(action)
        self._play_the_others()
        ends = episode.match.is_over, episode.is_cut_short
        return episode.observe(seat), episode.rewards()[seat], *ends, self._info(is_legal)

    def render(self) -> Any:
        """The match so far in words, if `render_mode` asks for that."""
        return self._story.render(self._episode.match)

    def _info(self, is_legal: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "illegal": not is_legal}

    def _play_the_others(self) -> None:
        match = self._episode.match
        while match.mover != self._seat and not match.is_over:
            if match.next == "dice":
                match.throw()
            else:
                match.apply(self._opponents_action(match))
            if match.mover == self._seat or match.is_over:
                self._episode.catch_up()
        self._story.follow(match)

    def _opponents_action(self, match: Match) -> int:
        if match.action_count > 1 and isinstance(self._opponent, Computer):
            return self._opponent.choose(match)
        if match.action_count > 1 and callable(self._opponent):
            return decide(self._opponent, match.situation)
        return 0


gymnasium.register("hotdice/Dice-v0", entry_point=f"{__name__}:DiceEnv")
