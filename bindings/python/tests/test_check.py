import subprocess
import sys
import threading
from pathlib import Path

import hotdice
import numpy
import pytest


def koans(dice):
    triples = {1: 1000, **{face: 100 * face for face in range(2, 7)}}
    singles = {1: 100, 5: 50}
    counts = {face: divmod(dice.count(face), 3) for face in range(1, 7)}
    return sum(a * triples[face] + b * singles.get(face, 0) for face, (a, b) in counts.items())


def test_a_right_scorer_passes_and_may_print_and_change_its_list(capsys):
    threads = set()

    def scorer(dice):
        threads.add(threading.current_thread())
        print(dice)
        points = koans(dice)
        dice.clear()
        return numpy.int64(points)

    verdict = hotdice.check("greed-koans", scorer)
    assert verdict
    assert len(capsys.readouterr().out.splitlines()) == verdict.answers == 9330
    assert threads == {threading.current_thread()}


def test_one_line_fails_a_test_with_the_diagnosis():
    test = "import hotdice\ndef test_it():\n    hotdice.check('pig', lambda dice: dice[0])\n"
    Path("test_mine.py").write_text(test)
    ran = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert ran.returncode == 1
    assert "hotdice.WrongScorer: Wrong on 1 of 6 rolls of Pig" in ran.stdout
    assert "_questions.py" not in ran.stdout


def test_the_verdict_is_had_with_or_without_the_exception():
    with pytest.raises(AssertionError, match='"straight" is never scored') as caught:
        hotdice.check("greed-straight", koans)
    verdict = hotdice.check("greed-straight", koans, raises=False)
    assert not verdict
    assert verdict == caught.value.verdict
    assert verdict.causes[0].cause == "never-scored"


@pytest.mark.parametrize("points", [None, 1.5, "3", True, 2**63, float("nan"), [1]])
def test_what_is_no_whole_number_is_refused_with_its_roll(points):
    with pytest.raises(hotdice.ScorerError, match=r"no 64-bit whole number, on the roll \[1\]"):
        hotdice.check("pig", lambda dice: points)


def test_an_exception_is_the_cause_and_the_roll_is_named():
    with pytest.raises(hotdice.ScorerError, match=r"on the roll \[4\]") as caught:
        hotdice.check("pig", lambda dice: 12 // (dice.pop() - 4))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.filterwarnings("ignore::hotdice.RulesWarning")
def test_named_and_wild_faces_and_boxes_reach_a_scorer_that_asks_hotdice_itself():
    seen = set()

    def scorer(rules, dice, **keywords):
        seen.update(dice)
        return hotdice.score(rules, dice, **keywords).optimal

    wild = hotdice.Rules.from_toml(hotdice.rules("kcd") + '[[die]]\nfaces = [1, "wild"]')
    hotdice.check("wreck-divers", lambda dice: scorer("wreck-divers", dice), dice=2, threads=1)
    hotdice.check(wild, lambda dice: scorer(wild, dice, keep=True), dice=2, keep=True, raises=False)
    assert {"shark", "w", 6} <= seen
    two = hotdice.Rules.from_toml(
        'dice = 2\npick = "one"\ncombo = [{ name = "1s", dice = "1{1,}", score = "n" },'
        '{ name = "6s", dice = "6{1,}", score = "n" }]'
    )
    assert hotdice.check(two, lambda box, dice: dice.count(int(box[0])), boxes=True).answers == 84


def test_programs_and_files_are_checked_too():
    code = "import sys\nfor line in sys.stdin: print(0 if int(line) == 1 else int(line))"
    assert hotdice.check("pig", [sys.executable, "-c", code]).checked == 6
    Path("cases.csv").write_text("a;b\n1 1 1;1.000\n5;60\n")
    layout = {"dice_column": "a", "score_column": 2, "decimal": "comma"}
    verdict = hotdice.check("greed", results="cases.csv", raises=False, **layout)
    assert verdict.differences["dice"] == ["5"]


def test_a_crash_in_one_box_does_not_hide_the_others():
    two = hotdice.Rules.from_toml(
        'dice = 2\npick = "one"\ncombo = [{ name = "1s", dice = "1{1,}", score = "n" },'
        '{ name = "6s", dice = "6{1,}", score = "n" }]'
    )
    with pytest.raises(hotdice.ScorerError, match=r'(?s)in "1s".*other boxes.*Wrong') as caught:
        hotdice.check(two, lambda box, dice: {"6s": 0}[box], boxes=True)
    assert isinstance(caught.value.__cause__, KeyError)


def test_keywords_settle_rows_and_names():
    Path("cases.csv").write_text("dice,box,score\n22556,Pair,10\n# 66666,yatzy,0\n")
    with pytest.raises(hotdice.InputError, match="skip_rows"):
        hotdice.check("yatzy", results="cases.csv")
    settled = {"skip_rows": "commented", "category": {"Pair": "one pair"}}
    with pytest.warns(hotdice.NoteWarning):
        assert hotdice.check("yatzy", results="cases.csv", **settled).checked == 1
