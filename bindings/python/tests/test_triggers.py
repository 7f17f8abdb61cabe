"""The keywords for counters, triggers and bags."""

import hotdice
import pytest

BAG = """
dice = 4
die = [{ name = "lucky die", faces = [1, 1, 2], count = 2 }, { name = "dull", count = 2 }]
combo = [{ name = "one", dice = "1", score = 1 }]
turn = { draw = 2 }
"""


def test_dice_have_their_kinds_as_text_or_in_a_list():
    rules = hotdice.Rules.from_toml(BAG)
    as_text = hotdice.advise(rules, "lucky-die:1 dull:4", total=1, held="dull:1")
    as_list = hotdice.advise(rules, ["lucky die:1", "dull:4"], total=1, held=("dull:1",))
    assert as_list.to_dict() == as_text.to_dict()
    assert as_list.options[0].keep == "1"
    with pytest.raises(hotdice.InputError, match="dull") as refusal:
        hotdice.advise(rules, "dull:1 dull:4", held=["dul:1"])
    assert refusal.value.keyword == "held"


def test_a_counter_decides_whether_a_trigger_can_be_used():
    def advise(**counter):
        return hotdice.advise(
            "kcd-badges", [2, 3], total=200, set={"resurrection": 1}, counter=counter
        )

    assert advise(saves=1).options[0].triggers == ["resurrection"]
    assert advise(saves=0).value == 0
    for wrong in ({"saves": 4}, {"save": 1}, {"their_saves": 1}):
        with pytest.raises(hotdice.InputError) as refusal:
            advise(**wrong)
        assert refusal.value.keyword == "counter"


def test_a_score_knows_the_dice_held():
    assert hotdice.score("pickomino", ["worm", 2]).optimal == 5
    assert hotdice.score("pickomino", ["worm", 2], held=["worm"]).optimal == 2


def test_badges_need_no_inventory():
    assert hotdice.loadout("kcd-badges", dice=3, set={"game.goal": 300})[0].badges
