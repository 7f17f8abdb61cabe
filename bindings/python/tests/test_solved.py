"""A solved game, its batches and its players."""

import pickle

import hotdice
import numpy
import pytest
from playing import CARD, GAMES, played, random_play


@pytest.fixture(scope="module")
def pig():
    return hotdice.solve("pig", set={"game.goal": 30}, no_cache=True)


@pytest.mark.parametrize("game", GAMES)
def test_a_value_is_the_mean_over_the_dice_and_the_most_over_the_actions(game):
    rules, terms = GAMES[game]
    solved = hotdice.solve(rules, **terms)
    assert solved.value(solved.start()) == pytest.approx(solved.start_value)

    def after(match, step, given):
        later = match.copy()
        step(later, given)
        value = solved.value(later)
        return value if later.mover == match.mover else 1 - value

    for match in random_play(solved.start(seed=2)):
        if match.next == "dice":
            each = (way.chance * after(match, hotdice.Match.roll, way) for way in match.outcomes)
            assert solved.value(match) == pytest.approx(sum(each))
        elif match.next == "player":
            values = [after(match, hotdice.Match.apply, action) for action in match.actions]
            assert solved.action_values(match) == pytest.approx(values)
            assert solved.value(match) == pytest.approx(max(values))
            assert values[solved.best(match)] == pytest.approx(max(values))


def test_several_matches_give_arrays(pig):
    matches = [match.copy() for match in random_play(pig.start(seed=4))]
    assert pig.value(iter(matches)).tolist() == list(map(pig.value, matches))
    matrix = pig.action_values(matches)
    assert matrix.shape == (len(matches), 2)
    for row, match in zip(matrix, matches, strict=True):
        assert row[~numpy.isnan(row)].tolist() == pig.action_values(match)


def test_arrays_of_situations_are_broadcast_together(pig):
    scores, totals = numpy.array([[0, 0], [10, 25], [28, 3]]), numpy.arange(2, 6)
    values = pig.values_at(scores=scores[:, None], total=totals)
    assert (values.shape, values.dtype) == ((3, 4), numpy.float64)
    for pair, row in zip(scores, values, strict=True):
        assert row.tolist() == [pig.value_at(scores=pair, total=total) for total in totals]
    rolls = pig.values_at([[2], [6]], scores=[5, 9])
    assert rolls.tolist() == [pig.value_at([die], scores=(5, 9)) for die in (2, 6)]
    assert rolls.tolist() == pig.values_at(["2", "6"], scores=[5, 9]).tolist()
    assert pig.values_at(scores=numpy.empty((0, 2))).shape == (0,)


def test_a_batch_of_cards_has_nan_in_each_open_box():
    solved = hotdice.solve(CARD)
    values = solved.values_at("1 2 2", rerolls=[0, 1], card={"ones": [2, numpy.nan]})
    first = solved.value_at("1 2 2", rerolls=0, card={"ones": 2})
    assert values.tolist() == [first, solved.value_at("1 2 2", rerolls=1)]


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ({"scores": [1, 2, 3]}, "along the last axis"),
        ({"scores": [[0, 0]] * 2, "total": [2, 3, 4]}, "do not fit together"),
        ({"scores": [0, 0], "total": [2, 2.5, 3.5]}, r"(?s)row 1\b.*2\.5"),
        ({"scores": [0, 0], "total": ["many"]}, "whole numbers"),
        ({"scores": [0, 0], "roll": [[2], [9]]}, r"row 1\b"),
        ({"scores": [0, 0], "roll": [[2], [3, 4]]}, "a text for each roll"),
    ],
)
def test_a_wrong_batch_is_refused(pig, keywords, reason):
    with pytest.raises(hotdice.InputError, match=reason):
        pig.values_at(**keywords)


def test_its_questions_answer_as_the_functions_do(pig):
    short, match = {"set": {"game.goal": 30}}, played(pig.start(seed=1))
    assert pig.advise([4], scores=(3, 20)) == hotdice.advise("pig", [4], scores=(3, 20), **short)
    bot = {"player": "bank-at:10"}
    assert pig.grade(**bot) == hotdice.grade("pig", game=True, **bot, **short)
    assert pig.grade_log(match) == hotdice.grade_log(match)
    exports = pig.export(games=3), hotdice.export("pig", games=3, **short)
    assert exports[0].document("game.json") == exports[1].document("game.json")


def test_it_is_saved_and_read_back(pig):
    pig.save("pig.solved")
    match = pig.start()
    match.roll([5])
    for twin in hotdice.SolvedGame.load("pig.solved"), pickle.loads(pickle.dumps(pig)):
        assert (twin.measure, twin.action_values(match)) == ("win_chance", pig.action_values(match))
    with pytest.raises(hotdice.Error, match="damaged"):
        hotdice.SolvedGame.from_bytes(pig.to_bytes()[:-9])


def test_a_match_of_another_game_is_refused(pig):
    with pytest.raises(hotdice.InputError, match="other rules"):
        pig.value(hotdice.Match("pig"))
    with pytest.raises(hotdice.InputError, match="expected a `Match`, and not Situation"):
        pig.value(pig.start().situation)


def test_a_turn_is_solved_for_a_match_of_rounds():
    turn = hotdice.solve("pig", turn=True)
    mean = hotdice.turn("pig").expected_points
    assert turn.value(hotdice.Match("pig", rounds=3)) == pytest.approx(3 * mean)


def test_an_opponent_wins_as_often_as_is_stated(pig):
    rival = pig.computer("wins:40%")
    seats = [pig.grade(player=rival.strategy, seat=seat).win_chance for seat in (1, 2)]
    assert sum(seats) / 2 == pytest.approx(0.4, abs=0.02)
    assert rival.handicap.value == pytest.approx(0.4, abs=0.02)

    losses = []
    for seed in range(30):
        for match in random_play(pig.start(seed), seed):
            if values := pig.action_values(match):
                losses.append(max(values) - values[rival.choose(match)])
    assert 0 < max(losses) <= rival.handicap.largest_mistake


def test_a_computer_can_be_pickled(pig):
    matches = [match.copy() for match in random_play(pig.start(seed=6)) if match.action_count]
    for player in pig.computer("easy"), hotdice.Computer(pig.start(), "bank-at:8"):
        twin = pickle.loads(pickle.dumps(player))
        assert list(map(twin.choose, matches)) == list(map(player.choose, matches))


def test_a_wrong_strategy_is_refused(pig):
    with pytest.raises(hotdice.InputError, match="50%"):
        pig.computer("wins:80%")
    with pytest.raises(hotdice.InputError, match="optimal"):
        hotdice.Computer(pig.start(), "clever")
