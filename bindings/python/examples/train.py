"""Trains a small agent to play a turn for points, and grades it exactly.

    pip install ".[gymnasium]"
    python bindings/python/examples/train.py farkle

The method is fitted Q iteration. The agent plays some turns, and then fits what each action is
worth as a linear function of random features of the observation. It needs nothing but NumPy.
"""

import sys

import hotdice
import numpy
from hotdice.envs.gymnasium import DiceEnv

FEATURES = 150
LESSONS, STEPS_IN_A_LESSON = 4, 8000
FITS = 15
EXPLORATION = 0.25
RIDGE = 1.0


class Agent:
    """Takes the legal action that it thinks is worth most."""

    def __init__(self, observations, actions, random):
        # Each figure is measured against its spread in some random play.
        self.mean, spread = observations.mean(axis=0), observations.std(axis=0)
        self.scale = numpy.where(spread > 0, spread, 1)
        size = len(self.mean)
        self.hidden = random.normal(size=(size, FEATURES)) / numpy.sqrt((spread > 0).sum())
        self.offsets = random.normal(size=FEATURES)
        self.weights = numpy.zeros((size + FEATURES, actions))

    def features(self, observations):
        """The figures themselves, and a random layer of them."""
        plain = (observations - self.mean) / self.scale
        return numpy.hstack([plain, numpy.maximum(plain @ self.hidden + self.offsets, 0)])

    def __call__(self, observation, mask):
        """The action for one observation."""
        return numpy.where(mask, self.features(observation) @ self.weights, -numpy.inf).argmax()

    def learn(self, steps):
        """Fits `Q(s, a) = reward + max Q(next)` by least squares, again and again."""
        before, actions, rewards, after, masks, ends = map(numpy.array, zip(*steps, strict=True))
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


def play(env, agent, random):
    """Some steps, of which a share are random. Without an agent, all are."""
    steps, has_ended = [], True
    while len(steps) < STEPS_IN_A_LESSON:
        if has_ended:
            observation, info = env.reset(seed=int(random.integers(2**32)))
        explores = agent is None or random.random() < EXPLORATION
        mask = info["action_mask"]
        action = random.choice(mask.nonzero()[0]) if explores else agent(observation, mask)
        after, reward, terminated, truncated, info = env.step(action)
        steps.append((observation, action, reward, after, info["action_mask"], terminated))
        observation, has_ended = after, terminated or truncated
    return steps


def train(env, seed=1):
    """An agent that has had all its lessons."""
    random = numpy.random.default_rng(seed)
    steps = play(env, None, random)
    agent = Agent(numpy.array([step[0] for step in steps]), env.action_space.n, random)
    agent.learn(steps)
    for _ in range(LESSONS - 1):
        steps += play(env, agent, random)
        agent.learn(steps)
    return agent


if __name__ == "__main__":
    rules = sys.argv[1] if len(sys.argv) > 1 else "pig"
    env = DiceEnv(rules, rounds=1)
    print(hotdice.grade(rules, env.encoding.bot(train(env)), top=3))
