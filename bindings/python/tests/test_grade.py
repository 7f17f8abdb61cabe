"""Functions as bots, and reviews of games."""

import math
import random
import re
import sys
import threading
import traceback
from pathlib import Path

import hotdice
import numpy
import pytest
from playing import GAMES, played
from published import validator

GUIDE = (Path(__file__).parents[3] / "docs/bots.md").read_text()
SHORT = {"set": {"game.goal": 20}}


def banks_at(least):
    def bot(situation):
        actions = situation.actions
        richest = [action for action in actions if action.points == actions[0].points]
        needed = (situation.goal or math.inf) - situation.scores[situation.mover]
        wanted = "bank" if richest[0].total >= min(least, needed) else "throw"
        return next((action for action in richest if action.action == wanted), richest[0])

    return bot


def test_a_bots_mean_is_exact_and_its_mistakes_add_up():
    def mean(total):
        return total if total >= 10 else sum(mean(total + die) for die in range(2, 7)) / 6

    grade = hotdice.grade("pig", banks_at(10), top=2, max_cost=0.5)
    validator("grade").validate(grade.to_dict())
    assert (grade.exact, grade.margin, grade.passed) == (True, 0, False)
    assert grade.expected_points == pytest.approx(mean(0), abs=1e-12)
    assert grade.optimal == pytest.approx(hotdice.turn("pig").expected_points)
    assert sum(grade.mistakes["share"]) + grade.other_share == pytest.approx(grade.cost)

    worst = grade.mistakes[0]
    best, other = hotdice.advise("pig", **worst.situation).options
    assert (best.action, other.action) == (worst.best.action, worst.chosen.action)


def test_a_function_a_program_and_a_strategy_get_the_same_grade():
    Path("bot.py").write_text(re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)[0])
    bots = [{"bot": banks_at(350)}, {"bot": [sys.executable, "bot.py"]}, {"player": "bank-at:350"}]
    first, *others = [hotdice.grade("farkle-simple", dice=3, **bot).cost for bot in bots]
    assert first > 0
    assert others == pytest.approx([first, first])


@pytest.mark.parametrize("game", GAMES)
def test_any_kind_of_game_is_graded_and_reviewed(game):
    rules, terms = GAMES[game]
    grade = hotdice.grade(rules, lambda situation: numpy.int64(0), games=50, **terms)
    assert grade.expected_points == pytest.approx(grade.optimal - grade.cost)
    assert (grade.cost > 0) == (game != "one throw")

    review = hotdice.grade_log(played(hotdice.Match(rules, seed=1, **terms)), names=["Ann", "Bo"])
    validator("grade_log").validate(review.to_dict())
    assert review.players["player"] == ["Ann", "Bo"]
    for player in review.players:
        assert player.expected + player.luck + player.skill == pytest.approx(player.result)


def test_a_bot_that_plays_at_random_needs_a_sample():
    chance = random.Random(1)

    def bot(situation):
        return chance.choice(situation.actions)

    with pytest.raises(hotdice.BotError, match=r"(?s)answers at random.*`games="):
        hotdice.grade("pig", bot, game=True, **SHORT)
    grade = hotdice.grade("pig", bot, game=True, games=200, **SHORT)
    assert (grade.exact, grade.games) == (False, 200)
    assert 0 < grade.margin < grade.cost


def grade(bot):
    return hotdice.grade("pig", bot)


def simulate(bot):
    return hotdice.simulate("pig", player=["max-points", bot], games=50)


@pytest.mark.parametrize("ask", [grade, simulate])
@pytest.mark.parametrize("kind", [ZeroDivisionError, StopIteration, SystemExit])
def test_an_exception_in_a_bot_reaches_the_caller_whole(ask, kind):
    error, threads = kind("my own"), []

    def broken(situation):
        threads.append(threading.current_thread())
        raise error

    with pytest.raises(kind) as raised:
        ask(broken)
    assert raised.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "broken"
    assert threads == [threading.current_thread()]


@pytest.mark.parametrize("ask", [grade, simulate])
@pytest.mark.parametrize(
    ("answer", "reason"),
    [(2, "chose action 2"), (-1, "chose action -1"), (None, "gave None"), (True, "gave True")],
)
def test_an_illegal_answer_is_quoted_with_its_situation(ask, answer, reason):
    with pytest.raises(hotdice.BotError, match=f'(?s){reason}.*"roll"'):
        ask(lambda situation: answer)


@pytest.mark.parametrize("bots", [{}, {"bot": "optimal"}, {"bot": len, "player": "optimal"}])
def test_a_grade_is_of_one_bot(bots):
    with pytest.raises(hotdice.InputError, match="`player`"):
        hotdice.grade("pig", **bots)


def test_each_function_plays_its_own_seat():
    names = ["bank-at:5", "max-points", "bank-at:15"]
    bots = [banks_at(5), "max-points", banks_at(15)]
    expected = hotdice.simulate("pig", player=names, games=20_000, **SHORT).players["wins"]
    players = hotdice.simulate("pig", player=bots, games=1000, **SHORT).players
    assert players["strategy"] == ["bot", "max-points", "bot"]
    assert players["wins"] == pytest.approx(expected, abs=0.05)


def test_a_log_is_matches_a_saved_match_or_a_table():
    match = hotdice.Match("pig")
    match.roll([4])
    match.apply("bank")
    match.roll([1])
    match.save("match.json")
    Path("log.csv").write_text("player,roll,action\nAnn,4,bank\nBo,1,bust\n")
    logs = [(match,), ([match],), (Path("match.json"),), ("log.csv", "pig")]
    costs = [hotdice.grade_log(*log).decisions["cost"] for log in logs]
    match.undo()
    match.undo()
    bank, throw = hotdice.solve("pig").action_values(match)
    assert costs == [pytest.approx([throw - bank])] * 4
    for wrong, reason in [([], "no game"), ([1], "expected a `Match`"), ("log.csv", "rules")]:
        with pytest.raises(hotdice.InputError, match=reason):
            hotdice.grade_log(wrong)
