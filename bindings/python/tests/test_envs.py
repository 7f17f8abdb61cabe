"""The environments, held to their projects' own checkers, and the example that trains in one."""

import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium
import hotdice
import numpy
import pytest
from gymnasium.utils.env_checker import check_env
from hotdice.envs import Encoding
from hotdice.envs import pettingzoo as zoo
from hotdice.envs.gymnasium import DiceEnv
from pettingzoo.test import api_test, render_test, seed_test
from playing import GAMES, random_play

SHORT = {"set": {"game.goal": 20}}
UNLIKE = {
    **GAMES,
    "a full card": ("yahtzee", {}),
    "picked dice": ("kcd-badges", {"dice": 4, "set": {"game.goal": 500, "transmutation": 1}}),
}


def any_legal(mask, chance):
    return chance.choice(numpy.flatnonzero(mask))


def play(env, seed):
    """The rewards of an episode of random play."""
    chance, rewards, is_over = random.Random(seed), [], False
    _, info = env.reset(seed=seed)
    while not is_over:
        observation, reward, is_over, is_cut, info = env.step(
            any_legal(info["action_mask"], chance)
        )
        assert observation in env.observation_space
        assert not (is_cut or info["illegal"])
        rewards.append(reward)
    return rewards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", UNLIKE)
def test_gymnasium_accepts_it_and_rewards_add_up_to_the_result(game):
    rules, terms = UNLIKE[game]
    env = gymnasium.make("hotdice/Dice-v0", rules=rules, render_mode="ansi", **terms).unwrapped
    check_env(env)
    for seed in range(4):
        earned, match = sum(play(env, seed)), env.match
        assert match.is_over
        if match.situation.goal is None:
            assert [earned] == match.scores
        else:
            assert earned == {0: 1, 1: 0, None: 0.5}[match.winner]


# The checker makes these remarks about any masked game that is not on a list of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", UNLIKE)
def test_pettingzoo_accepts_it_and_rewards_add_up_to_the_result(game):
    rules, terms = UNLIKE[game]

    def make(**more):
        return zoo.env(rules, players=3, **terms, **more)

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=30)
    render_test(make)

    env, chance = make(), random.Random(1)
    env.reset(seed=1)
    earned = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, is_over, *_ = env.last()
        earned[agent] += reward
        env.step(None if is_over else any_legal(observation["action_mask"], chance))
    match = env.match
    wins = [seat == match.winner for seat in range(3)]
    assert list(earned.values()) == (wins if match.situation.goal else match.scores)


@pytest.mark.parametrize("game", UNLIKE)
def test_the_masks_lead_to_every_legal_action(game):
    class UnfinishedError(Exception):
        pass

    def reached(situation, parts):
        """Goes through every way to go on from some parts, of which the order does not matter."""
        to_come = list(parts)

        def policy(observation, mask):
            if to_come:
                return to_come.pop(0)
            raise UnfinishedError(observation.tobytes(), numpy.flatnonzero(mask))

        try:
            return {encoding.bot(policy)(situation)}
        except UnfinishedError as unfinished:
            observation, legal = unfinished.args
        if observation in seen:
            return set()
        seen.add(observation)
        return {action for part in legal for action in reached(situation, [*parts, part])}

    rules, terms = UNLIKE[game]
    first = hotdice.Match(rules, seed=2, **terms)
    encoding = Encoding(first)
    situations = [match.situation for match in random_play(first) if match.action_count]
    for situation in situations[:8]:
        seen = set()
        assert reached(situation, []) == set(situation.actions["index"])


def test_an_observation_has_what_its_names_say():
    env = DiceEnv("farkle-simple", players=3, seat=2)
    env.reset(seed=3)
    observation, *_ = env.step(env.encoding.action_names.index("throw"))
    seen = dict(zip(env.encoding.observation_names, observation.tolist(), strict=True))
    situation = env.match.situation
    assert (situation.mover, seen["sits in seat 2"], seen["own score"]) == (1, 1, 0)
    assert seen["opponent 2's score"] == pytest.approx(situation.scores[0] / situation.goal)
    assert situation.scores[0] > 0
    counts = [situation.dice.count(face) / 6 for face in range(1, 7)]
    assert [seen[f"dice that show {face}"] for face in range(1, 7)] == pytest.approx(counts)


def test_an_observation_has_the_rounds_left():
    env = DiceEnv("pig", rounds=4)
    place = env.encoding.observation_names.index("rounds left")
    observation, info = env.reset(seed=1)
    seen, is_over = [], False
    while not is_over:
        seen.append(observation[place])
        observation, _, is_over, _, info = env.step(info["action_mask"].argmax())
    assert list(dict.fromkeys(seen)) == [1, 0.75, 0.5, 0.25]


def test_a_masked_action_changes_nothing_and_counts_towards_the_limit():
    env = DiceEnv("pig", max_steps=2)
    before, info = env.reset(seed=1)
    barred = info["action_mask"].argmin()
    after, reward, _, is_cut, info = env.step(barred)
    assert (after.tolist(), reward, is_cut, info["illegal"]) == (before.tolist(), 0, False, True)
    assert env.step(barred)[3]
    with pytest.raises(hotdice.InputError, match="`action`"):
        env.step(env.action_space.n)


def test_the_opponent_is_a_strategy_a_computer_or_a_function():
    solved = hotdice.solve("pig", **SHORT)
    for opponent, errs in [("optimal", False), (solved.computer(), False), (lambda seen: 0, True)]:
        env, matches = DiceEnv("pig", opponent=opponent, seat=2, **SHORT), []
        for seed in range(10):
            play(env, seed)
            matches.append(env.match)
        assert (solved.grade_log(matches).players[0].cost > 1e-9) == errs


def test_a_person_who_watches_is_shown_each_step_once(capsys):
    watched, told = (DiceEnv("pig", render_mode=mode, **SHORT) for mode in ("human", "ansi"))
    for seed in 1, 2:
        play(watched, seed)
        play(told, seed)
        assert capsys.readouterr().out == told.render()
        assert told.render().startswith("Player 1 throws")


def test_an_environment_can_be_pickled_and_run_in_other_processes():
    env = DiceEnv("pig", seat=None, **SHORT)
    twin = pickle.loads(pickle.dumps(env))
    assert (play(twin, 1), twin.match.steps) == (play(env, 1), env.match.steps)
    many = gymnasium.make_vec("hotdice/Dice-v0", 2, "async", {"context": "spawn"}, rules="pig")
    try:
        _, info = many.reset(seed=1)
        *_, info = many.step(info["action_mask"].argmax(axis=1))
    finally:
        many.close()
    assert info["illegal"].tolist() == [False, False]


@pytest.mark.parametrize(
    "wrong",
    [{"seat": 3}, {"players": 1}, {"opponent": 5}, {"max_steps": 0}, {"render_mode": "rgb_array"}],
)
def test_a_wrong_keyword_is_named(wrong):
    with pytest.raises(hotdice.InputError) as raised:
        DiceEnv("pig", **wrong)
    assert [raised.value.keyword] == list(wrong)


def test_a_policy_that_ignores_its_mask_is_not_graded():
    bot = Encoding(hotdice.Match("pig")).bot(lambda observation, mask: mask.argmin())
    with pytest.raises(hotdice.BotError, match="the mask allows only"):
        hotdice.grade("pig", bot)


def test_the_extras_are_optional():
    code = """
import sys
sys.modules.update(numpy=None, gymnasium=None)
import hotdice
solved = hotdice.solve("pig", turn=True)
print(solved.action_values(solved.start()), flush=True)
del sys.modules["numpy"]
import hotdice.envs.gymnasium
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stdout == "[]\n"
    assert ran.stderr.endswith("pip install gymnasium\n")


def test_the_example_learns_to_play_a_turn_of_pig():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/train.py"))
    env = DiceEnv("pig", rounds=1)
    grade = hotdice.grade("pig", env.encoding.bot(example["train"](env, lessons=2, steps=4000)))
    # To bank at once costs 4.8 of the 8.1 points, and never to bank costs them all.
    assert grade.exact
    assert grade.cost < 1
