"""Measures steps a second through `hotdice.Match`, beside OpenSpiel's Pig in the same run.

    pip install . open_spiel
    python bindings/python/benches/steps.py

A step is a throw or an action, and all players choose at random. OpenSpiel's Pig asks for a
decision before the first throw of a turn too, so the two take unlike numbers of steps to a game.
The exit status is 1 if any game of hotdice is below its target.
"""

import random
import sys
import time
from collections.abc import Callable

import hotdice

TARGET = 100_000
PRESETS = ["pig", "farkle", "yahtzee"]
RUNS, SECONDS = 5, 0.4

Game = Callable[[int], int]
"""Plays one game with a seed, and gives its number of steps."""


def with_hotdice(preset: str) -> Game:
    """Random games of a preset for two."""
    first, chance = hotdice.Match(preset), random.Random(1).random

    def play(seed: int) -> int:
        match, steps = first.again(seed), 0
        while not match.is_over:
            if count := match.action_count:
                match.apply(int(chance() * count))
            else:
                match.throw()
            steps += 1
        return steps

    return play


def with_open_spiel() -> Game:
    """Random games of Pig to 100. The die is fair, so its chances need not be asked for."""
    import pyspiel

    game, chance = pyspiel.load_game("pig"), random.Random(1).random

    def play(seed: int) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            actions = state.legal_actions()
            state.apply_action(actions[int(chance() * len(actions))])
            steps += 1
        return steps

    return play


def measure(play: Game) -> tuple[float, float]:
    """Steps and games in a second of processor time, in one run."""
    start, steps, games = time.process_time(), 0, 0
    while (seconds := time.process_time() - start) < SECONDS:
        steps, games = steps + play(games), games + 1
    return steps / seconds, games / seconds


def main() -> int:
    """Prints the best of several runs of each game, which take turns."""
    games = {f"hotdice {preset}": with_hotdice(preset) for preset in PRESETS}
    try:
        games["OpenSpiel pig"] = with_open_spiel()
    except ModuleNotFoundError:
        print("OpenSpiel is left out; to have it, pip install open_spiel", file=sys.stderr)
    runs = [{name: measure(play) for name, play in games.items()} for _ in range(RUNS)]
    best = {name: max(run[name] for run in runs) for name in games}
    for name, (steps, played) in best.items():
        print(f"{name:16} {steps:12,.0f} steps a second {played:9,.0f} games a second")
    return int(any(best[f"hotdice {preset}"][0] < TARGET for preset in PRESETS))


if __name__ == "__main__":
    sys.exit(main())
