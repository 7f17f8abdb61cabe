"""A match as the rules engine of a program."""

import copy
import json
import pickle
from collections import Counter
from itertools import islice, product
from pathlib import Path

import hotdice
import numpy
import pytest
from playing import GAMES, played, random_play
from published import validator


@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_a_game_fits_its_schema_and_its_words(game):
    rules, terms = GAMES[game]
    situations, steps = validator("situation"), validator("step")
    for match in random_play(hotdice.Match(rules, players=3, seed=5, **terms)):
        seen = match.situation
        situations.validate(seen.to_dict())
        assert (seen.next, seen.mover, seen.scores) == (match.next, match.mover, match.scores)
        assert seen.actions == match.actions
        assert list(map(match.find, match.action_words)) == list(range(match.action_count))
        assert sum(match.outcomes["chance"]) == pytest.approx(int(match.next == "dice"))
    for step in match.steps:
        steps.validate(step.to_dict())
    assert match.steps[-1].scores == match.scores


@pytest.mark.parametrize("game", GAMES)
def test_the_steps_of_one_match_can_be_typed_into_another(game):
    rules, terms = GAMES[game]
    first, second = played(hotdice.Match(rules, seed=3, **terms)), hotdice.Match(rules, **terms)
    for step in first.steps:
        if step.action:
            second.apply(step.action)
        else:
            second.roll(step.roll)
    assert second.is_over
    assert (second.scores, second.winner) == (first.scores, first.winner)


def test_a_seed_gives_the_same_dice():
    first = hotdice.Match("pig", seed=2**64 - 1)
    others = [first.again(2**64 - 1), first.again(numpy.int64(7)), first.again()]
    same, seventh, fresh = (played(other).steps for other in others)
    assert played(first).steps == same
    assert same != seventh != fresh


def test_outcomes_are_the_odds_of_the_dice_and_can_be_rolled():
    match = hotdice.Match("farkle", dice=3)
    ways = Counter(" ".join(sorted(roll)) for roll in product("123456", repeat=3))
    chances = {outcome.roll: outcome.chance for outcome in match.outcomes}
    assert chances == pytest.approx({roll: count / 216 for roll, count in ways.items()})
    match.roll(next(outcome for outcome in match.outcomes if outcome.roll == "1 2 5"))
    assert match.situation.dice == [1, 2, 5]


@pytest.mark.parametrize(
    ("step", "given", "reason"),
    [
        ("apply", "keep 1, bank", "100 may not be banked, as it takes 500"),
        ("apply", "keep 2, throw", "2 is no legal keep"),
        ("apply", 99, "there is no action 99"),
        ("apply", -1, "its index from 0"),
        ("apply", 2**70, "its index from 0"),
        ("apply", True, "and not True"),
        ("apply", 1.0, "and not 1.0"),
        ("roll", [1, 1, 1], "must choose an action first"),
    ],
)
def test_an_illegal_step_is_refused_with_the_reason_and_changes_nothing(step, given, reason):
    match = hotdice.Match("farkle")
    match.roll(numpy.array([1, 5, 5, 2, 3, 3]))
    before = match.to_json()
    with pytest.raises(hotdice.InputError, match=reason):
        getattr(match, step)(given)
    assert match.to_json() == before


def test_an_action_of_another_situation_is_refused():
    match, other = hotdice.Match("pig"), hotdice.Match("pig")
    match.roll([4])
    other.roll([5])
    with pytest.raises(hotdice.InputError, match="another situation"):
        match.apply(other.actions[0])


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"players": 9}, "too many players"),
        ({"players": "two"}, "`players`"),
        ({"seed": -1}, "`seed`"),
        ({"rounds": 0}, "`rounds`"),
    ],
)
def test_wrong_terms_are_refused(terms, reason):
    with pytest.raises(hotdice.Error, match=reason):
        hotdice.Match("pig", **terms)


def test_dice_that_cannot_have_been_thrown_are_refused():
    match = hotdice.Match("pig")
    for dice, reason in [([7], "not a face"), ([2, 3], "1 die, not 2"), (None, "`roll`")]:
        with pytest.raises(hotdice.InputError, match=reason):
            match.roll(dice)
    with pytest.raises(hotdice.InputError, match="the game is over"):
        played(match).throw()


def through_a_file(match):
    match.save(Path("match.json"))
    return hotdice.Match.load("match.json")


@pytest.mark.parametrize(
    "twin_of",
    [
        copy.copy,
        copy.deepcopy,
        lambda match: pickle.loads(pickle.dumps(match)),
        lambda match: hotdice.Match.from_json(match.to_json()),
        through_a_file,
    ],
)
def test_a_twin_is_a_game_of_its_own_with_the_same_dice_to_come(twin_of):
    *_, match = islice(random_play(hotdice.Match("pig", seed=9, set={"game.goal": 30})), 10)
    before, twin = match.situation, played(twin_of(match))
    assert match.situation == before
    assert played(match.copy(seed=10)).steps != twin.steps
    assert played(match).steps == twin.steps


def test_undo_goes_back_through_every_step():
    match = hotdice.Match("pig", seed=1, set={"game.goal": 20})
    *situations, _ = [match.situation for match in random_play(match)]
    while match.undo():
        assert match.situation == situations.pop()
    assert situations == []


def test_a_saved_match_has_a_version_and_cannot_break_its_rules():
    match = hotdice.Match("pig")
    match.roll([4])
    match.apply("bank")
    saved = json.loads(match.to_json())
    assert saved["hotdice_match"] == 1
    with pytest.raises(hotdice.InputError, match="format 2"):
        hotdice.Match.from_json(json.dumps({**saved, "hotdice_match": 2}))
    with pytest.raises(hotdice.InputError, match="step 2"):
        hotdice.Match.from_json(match.to_json().replace('"keep":"4"', '"keep":"6"'))
    with pytest.raises(hotdice.FileError, match="missing"):
        hotdice.Match.load("missing.json")
