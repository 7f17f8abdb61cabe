"""The published schemas accept what hotdice reads and writes, and refuse what it does not.

`test_same_json.py` holds the answers to most questions against their schemas.
"""

import json
import re
import subprocess
import sys

import hotdice
import pytest
import tomllib
from published import FOLDER, validator

COMBO = '[[combo]]\nname = "one"\ndice = "1"\nscore = 100\n'


def faults(name: str, value: object) -> list[str]:
    return [fault.message for fault in validator(name).iter_errors(value)]


@pytest.mark.parametrize("preset", hotdice.rules()["name"])
def test_a_preset_fits_the_schema_of_rule_files(preset: str) -> None:
    assert faults("rule-file", tomllib.loads(hotdice.rules(preset))) == []


def test_keys_that_no_preset_has_fit_too() -> None:
    text = (
        f"format = 1\ndice = 2\nengines = []\n{COMBO}wild = false\n"
        '[[die]]\nname = "odd"\nfaces = [1, "wild"]\nweights = [28.6, 1]\ncount = 2\n'
        '[turn]\n[game]\ngoal = 500\nexact = true\nbank_if = "total > 100"\nstart = [0, 100]\n'
    )
    assert hotdice.Rules.from_toml(text).dice == 2
    assert faults("rule-file", tomllib.loads(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        COMBO,
        "dice = 2",
        f'dice = "two"\n{COMBO}',
        f"dice = 2\nsidse = 8\n{COMBO}",
        f"dice = 2\nformat = 2\n{COMBO}",
        f'dice = 2\nengines = ["gredy"]\n{COMBO}',
        f'dice = 2\n{COMBO}effect = "boom"',
        f"dice = 2\n{COMBO}points = 5",
        f'dice = 2\n{COMBO}[params]\nstraight = "high"',
        f'dice = 2\n{COMBO}[[die]]\nweights = ["heavy"]',
        f'dice = 2\n{COMBO}[turn]\nhot_dice = "always"',
        f"dice = 2\n{COMBO}[turn]\npenalty = {{ busts = 3 }}",
        f"dice = 2\n{COMBO}[game]\nfloor = 0",
        f'dice = 2\npick = "one"\n{COMBO}[card]\nrepeat = {{ box = "one", joker = true }}',
    ],
)
def test_the_schema_and_hotdice_both_refuse_a_wrong_rule_file(text: str) -> None:
    assert faults("rule-file", tomllib.loads(text))
    with pytest.raises(hotdice.RulesError):
        hotdice.Rules.from_toml(text)


def test_the_command_prints_the_published_schema() -> None:
    printed = subprocess.check_output([sys.executable, "-m", "hotdice", "rules", "--schema"])
    published = json.loads((FOLDER / "rule-file.json").read_text())
    del published["$comment"]
    assert json.loads(printed) == published


def test_verdicts_fit_their_schema() -> None:
    def score(dice: list[int]) -> int:
        return hotdice.score("greed", dice, set={"straight": 0}).optimal + (dice == [2])

    verdicts = [
        hotdice.check("pig", lambda dice: 0, raises=False),
        hotdice.check("greed", score, dice=2, raises=False),
        hotdice.check("yacht", lambda box, dice: sum(dice), boxes=True, dice=2, raises=False),
    ]
    assert verdicts[0].matches[0].kind == "constant"
    assert verdicts[2].differences[0].category
    assert [faults("check", verdict.to_dict()) for verdict in verdicts] == [[], [], []]


@pytest.mark.parametrize("preset", ["farkle", "ten-thousand", "threes"])
def test_each_kind_of_cheat_sheet_fits_the_schema_of_a_turn(preset: str) -> None:
    turn = hotdice.turn(preset, out="turn")
    assert turn.cheat_sheet
    assert faults("turn", turn.to_dict()) == []


def test_a_wrong_answer_does_not_fit() -> None:
    score = hotdice.score("farkle", "115").to_dict()
    assert faults("score", score) == []
    assert faults("score", {**score, "optimal": "250"})
    assert faults("score", {**score, "legal": None})
    assert faults("turn", score)


def test_no_description_has_the_links_of_rustdoc() -> None:
    for path in FOLDER.iterdir():
        assert not re.search(r"\[`|crate::", path.read_text()), path
