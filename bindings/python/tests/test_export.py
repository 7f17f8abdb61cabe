"""The files of `export`, and the reader that the manual prints."""

import csv
import io
import json
import re
import sys
from pathlib import Path

import hotdice
import pytest
from playing import CARD, random_play

MANUAL = (Path(__file__).parents[3] / "docs/export.md").read_text()
READER = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
GAMES = {
    "pig": ("pig", {"set": {"game.goal": 20}}),
    "a final round": ("farkle", {"dice": 4, "set": {"game.goal": 1000}}),
    "a card": (CARD, {}),
}


@pytest.fixture(params=GAMES)
def solved(request):
    rules, terms = GAMES[request.param]
    hotdice.export(rules, games=5, out=".", **terms)
    Path("reader.py").write_text(READER)
    return hotdice.solve(rules, **terms)


def test_the_reader_finds_the_value_of_every_action(solved, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["reader.py", "game.json"])
    monkeypatch.setattr(sys, "setrecursionlimit", lambda limit: None)
    matches = [match.copy() for seed in range(3) for match in random_play(solved.start(seed), seed)]
    choices = [match for match in matches if match.action_count > 1]
    assert len(choices) > 10
    for match in choices:
        seen = match.situation.to_dict()
        monkeypatch.setattr(sys, "stdin", io.StringIO(json.dumps(seen)))
        reader = {}
        exec(READER, reader)
        # On a card, the file has only the points still to come.
        so_far = match.scores[0] if "cards" in seen else 0
        values = [so_far + reader["worth"](action) for action in seen["actions"]]
        assert values == pytest.approx(solved.action_values(match), rel=1e-6, abs=1e-6), seen


def test_the_reader_is_a_bot_that_loses_nothing(solved):
    grade = solved.grade([sys.executable, "reader.py", "game.json"], games=20)
    assert grade.situations > 20
    assert grade.cost < 1e-6


def test_the_table_of_values_is_that_of_the_solved_game():
    solved = hotdice.solve("pig", set={"game.goal": 20})
    rows = list(csv.DictReader(solved.export(games=1).document("values.csv").decode().splitlines()))
    assert len(rows) == 20 * 20
    scores = [(int(row["score"]), int(row["their_score"])) for row in rows]
    assert [float(row["value"]) for row in rows] == pytest.approx(solved.values_at(scores=scores))
