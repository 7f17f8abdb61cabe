"""Trains a small agent to play a turn for points, and grades it exactly.

    pip install ".[gymnasium]"
    python bindings/python/examples/train.py farkle

The method is fitted Q iteration. The agent plays some turns, and then fits what each action is
worth as a linear function of random features of the observation. It needs nothing but NumPy.
"""

import sys
from typing import Any, NamedTuple

import hotdice
import numpy
from hotdice.envs.gymnasium import DiceEnv
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]

FEATURES = 150
FITS = 15
EXPLORATION = 0.25
RIDGE = 1.0


class Transition(NamedTuple):
    """One step of the environment, with the mask that follows it."""

    before: Array
    action: int
    reward: float
    after: Array
    mask: Array
    terminated: bool


class Agent:
    """Takes the legal action that it thinks is worth most."""

    def __init__(self, observations: Array, actions: int, random: Generator) -> None:
        # Each figure is measured against its spread in some random play.
        self.mean, spread = observations.mean(axis=0), observations.std(axis=0)
        self.scale = numpy.where(spread > 0, spread, 1)
        size = len(self.mean)
        self.hidden = random.normal(size=(size, FEATURES)) / numpy.sqrt((spread > 0).sum())
        self.offsets = random.normal(size=FEATURES)
        self.weights = numpy.zeros((size + FEATURES, actions))

    def features(self, observations: Array) -> Array:
        """The figures themselves, and a random layer of them."""
        plain = (observations - self.mean) / self.scale
        return numpy.hstack([plain, numpy.maximum(plain @ self.hidden + self.offsets, 0)])

    def __call__(self, observation: Array, mask: Array) -> int:
        """The action for one observation."""
        worths = self.features(observation) @ self.weights
        return int(numpy.where(mask, worths, -numpy.inf).argmax())

    def learn(self, memory: list[Transition]) -> None:
        """Fits `Q(s, a) = reward + max Q(next)` by least squares, again and again."""
        before, actions, rewards, after, masks, ends = map(numpy.array, zip(*memory, strict=True))
        before, after = self.features(before), self.features(after)
        ridge = RIDGE * numpy.eye(before.shape[1])
        rows = {action: actions == action for action in numpy.unique(actions)}
        solvers = {
            action: numpy.linalg.solve(before[own].T @ before[own] + ridge, before[own].T)
            for action, own in rows.items()
        }
        for _ in range(FITS):
            best_next = numpy.where(masks, after @ self.weights, -numpy.inf).max(axis=1)
            targets = rewards + numpy.where(ends, 0, best_next)
            for action, own in rows.items():
                self.weights[:, action] = solvers[action] @ targets[own]


def play(env: DiceEnv, agent: Agent | None, steps: int, random: Generator) -> list[Transition]:
    """Some steps, of which a share are random. Without an agent, all are."""
    memory, has_ended = [], True
    for _ in range(steps):
        if has_ended:
            observation, info = env.reset(seed=int(random.integers(2**32)))
        if agent is None or random.random() < EXPLORATION:
            action = random.choice(info["action_mask"].nonzero()[0])
        else:
            action = agent(observation, info["action_mask"])
        after, reward, terminated, truncated, info = env.step(action)
        mask = info["action_mask"]
        memory.append(Transition(observation, action, reward, after, mask, terminated))
        observation, has_ended = after, terminated or truncated
    return memory


def train(env: DiceEnv, lessons: int = 4, steps: int = 8000, seed: int = 1) -> Agent:
    """An agent that has had some lessons, of so many steps each."""
    random = numpy.random.default_rng(seed)
    memory = play(env, None, steps, random)
    observations = numpy.array([transition.before for transition in memory])
    agent = Agent(observations, len(env.encoding.action_names), random)
    agent.learn(memory)
    for _ in range(lessons - 1):
        memory += play(env, agent, steps, random)
        agent.learn(memory)
    return agent


if __name__ == "__main__":
    rules = sys.argv[1] if len(sys.argv) > 1 else "pig"
    env = DiceEnv(rules, rounds=1)
    print(hotdice.grade(rules, env.encoding.bot(train(env)), top=3))
