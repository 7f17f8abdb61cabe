"""A PettingZoo environment for any rules, in which the players take turns."""

from __future__ import annotations

from typing import Any

try:
    import pettingzoo
except ModuleNotFoundError as missing:
    advice = "this environment needs PettingZoo: pip install pettingzoo"
    raise ModuleNotFoundError(advice, name=missing.name) from missing
import numpy
from gymnasium import spaces

from .._match import Match
from .._values import Settings, Source
from ._encoding import BOUND
from ._episode import MOST_STEPS, Episode
from ._story import RENDER_MODES, Story


class DiceEnv(pettingzoo.AECEnv[str, dict[str, Any], Any]):
    """A game with an agent in each seat, from `player_0` on.

    An observation has the keys `observation` and `action_mask`. The reward is 1 for winning a
    race, and otherwise the points that a player scores. An action that the mask bars changes
    nothing, and sets `illegal` in the agent's info.

    Args:
        rules: A preset's name, the path of a rule file, or `Rules`.
        players: How many play.
        rounds: Play so many turns each for points, and not the race.
        set: Change a param, or a setting such as `{"game.goal": 4000}`.
        dice: Play with a hand of so many dice.
        max_steps: An episode is truncated after so many steps of all agents together.
        render_mode: With `"ansi"`, `render` gives the match so far in words. With `"human"`,
            each step is printed.
    """

    metadata = {"name": "hotdice_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: Source,
        *,
        players: int = 2,
        rounds: int | None = None,
        set: Settings | None = None,
        dice: int | None = None,
        max_steps: int = MOST_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self._story = Story(render_mode)
        self._episode = Episode(rules, players, rounds, set, dice, max_steps)
        self._random, self.render_mode = numpy.random.default_rng(), render_mode
        self.encoding = self._episode.encoding
        """The names of the actions and the observations, and the way to grade an agent."""
        self.possible_agents = agents = [f"player_{seat}" for seat in range(self._episode.players)]
        actions = len(self.encoding.action_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in agents}

    def _new_observation_space(self) -> spaces.Dict:
        figures, actions = len(self.encoding.observation_names), len(self.encoding.action_names)
        return spaces.Dict(
            observation=spaces.Box(-BOUND, BOUND, (figures,), numpy.float32),
            action_mask=spaces.Box(0, 1, (actions,), numpy.int8),
        )

    @property
    def match(self) -> Match:
        """A copy of the match, such as for `hotdice.grade_log`."""
        return self._episode.match.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent can observe, which is alike for all."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent can do, which is alike for all."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a match."""
        if seed is not None:
            self._random = numpy.random.default_rng(seed)
        self._episode.reset(self._random)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {"illegal": False} for agent in self.agents}
        self._pass_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """The game from an agent's seat. Its mask is all 0 unless it is to move."""
        episode, seat = self._episode, self.possible_agents.index(agent)
        moves = seat == episode.match.mover and not episode.match.is_over
        return {"observation": episode.observe(seat), "action_mask": episode.mask() * moves}

    def step(self, action: Any) -> None:
        """Takes an action of `agent_selection`, or `None` once its episode has ended."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.infos[agent] = {"illegal": not self._episode.step(action)}
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, self._episode.rewards(), strict=True))
        self._accumulate_rewards()
        self._pass_on()

    def _pass_on(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self._episode.match.is_over)
        self.truncations = dict.fromkeys(self.agents, self._episode.is_cut_short)
        self.agent_selection = self.agents[self._episode.match.mover]
        self._story.follow(self._episode.match)

    def render(self) -> str | None:
        """The match so far in words, if `render_mode` asks for that."""
        return self._story.render(self._episode.match)

    def close(self) -> None:
        """Does nothing, as it holds no window or file."""


env = DiceEnv
"""The name under which PettingZoo's own games are made."""
