"""The files of `export`, and the reader that the manual prints."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import hotdice
import pytest
from playing import CARD, random_play

MANUAL = (Path(__file__).parents[3] / "docs/export.md").read_text()
READER = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
GAMES = {
    "pig": ("pig", {"set": {"game.goal": 20}}),
    "a final round": ("farkle", {"dice": 3, "set": {"game.goal": 600}}),
    "a card": (CARD, {}),
}


@pytest.fixture(params=GAMES)
def solved(request):
    rules, terms = GAMES[request.param]
    hotdice.export(rules, games=5, out=".", **terms)
    return hotdice.solve(rules, **terms)


def test_the_reader_finds_the_value_of_every_action(solved):
    matches = [match.copy() for seed in range(3) for match in random_play(solved.start(seed), seed)]
    choices = [match for match in matches if match.action_count > 1]
    assert len(choices) > 10
    lines = "\n".join(json.dumps(match.situation.to_dict()) for match in choices)
    # One more line in its loop has it print what it compared, after the index that it chose.
    program = READER + '    print(json.dumps([worth(legal) for legal in seen["actions"]]))'
    command = [sys.executable, "-c", program, "game.json"]
    printed = subprocess.check_output(command, input=lines, text=True).splitlines()
    for match, values in zip(choices, printed[1::2], strict=True):
        # On a card, the file has only the points still to come.
        so_far = match.scores[0] if match.situation.cards else 0
        expected = [value - so_far for value in solved.action_values(match)]
        assert json.loads(values) == pytest.approx(expected, rel=1e-6, abs=1e-6), match.situation


def test_the_reader_is_a_bot_that_loses_nothing(solved):
    grade = solved.grade([sys.executable, "-c", READER, "game.json"], games=5)
    assert grade.situations > 5
    assert grade.cost < 1e-6


def test_the_table_of_values_is_that_of_the_solved_game():
    solved = hotdice.solve("pig", set={"game.goal": 20})
    rows = list(csv.DictReader(solved.export(games=1).document("values.csv").decode().splitlines()))
    assert len(rows) == 20 * 20
    scores = [(int(row["score"]), int(row["their_score"])) for row in rows]
    assert [float(row["value"]) for row in rows] == pytest.approx(solved.values_at(scores=scores))
