import copy
import doctest
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import hotdice
import numpy
import pytest
from hotdice.envs import Encoding

ROOT = Path(__file__).parents[3]


def test_exact_figures_are_fractions_even_where_the_json_has_only_a_float():
    rolls = list(product(range(1, 7), repeat=3))
    scores = [hotdice.score("farkle", roll).optimal for roll in rolls]
    for row in hotdice.table("farkle", "distribution", dice=(3, 3)):
        assert row.probability == Fraction(scores.count(row.score), len(rolls))
        assert row.at_least == Fraction(sum(it >= row.score for it in scores), len(rolls))
        assert (row.probability_num, row.probability_den) == row.probability.as_integer_ratio()
    summary = hotdice.analyze("farkle").summary
    assert (summary[2].mean, summary[0].all_score) == (Fraction(sum(scores), 216), Fraction(1, 3))
    assert hotdice.table("farkle", "grid")[-1]["6"] == Fraction(5, 216)


def test_tables_go_into_data_frames_with_every_digit():
    table = hotdice.table("greed", dice=(30, 30))
    big = table[0].mean_den
    assert big > 2**63
    assert int(table.to_pandas().mean_den[0]) == int(table.to_polars()["mean_den"][0]) == big
    assert table.to_pandas(exact=True)["mean"][0] == table[0].mean

    table = hotdice.table("farkle")
    assert table.to_pandas().dtypes[["n", "bust", "bust_den"]].tolist() == [int, float, int]
    assert table.to_polars().select("bust", "bust_den").row(5) == (5 / 216, 216)
    options = hotdice.advise("yacht", "11235").options
    assert options.to_polars()["box"].to_list() == options["box"]


def test_a_table_with_no_rows_keeps_its_columns():
    assert "engine_partition" in hotdice.table("pig", "differences").to_pandas().columns
    assert hotdice.compare("pig", "pig").differences.columns == ["n", "dice", "pig", "pig (2)"]
    assert "gives_up" in hotdice.advise("pig", [1]).options.to_polars().columns


def test_neither_pandas_nor_polars_is_imported_unasked():
    code = "import hotdice, sys; hotdice.table('pig')._repr_html_(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "hotdice" in modules
    assert not {"pandas", "polars", "numpy"} & set(modules)


def test_fields_that_are_absent_or_unknown():
    turn = hotdice.turn("pig")
    assert turn.target_chance is None
    assert "target_chance" not in turn.to_dict()
    with pytest.raises(AttributeError, match="expected_points"):
        _ = turn.expected
    turn.to_dict()["findings"].clear()
    turn.findings.clear()
    assert turn.findings


def test_numbers_and_arrays_of_numpy_are_taken():
    assert hotdice.score("farkle", numpy.array([1, 1, 5])).optimal == 250
    sweep = hotdice.sweep("greed", {"straight": numpy.linspace(1000, 2000, 2)}, dice=numpy.int8(6))
    assert sweep["straight"] == [1000, 2000]


def test_jupyter_gets_tables_and_charts_in_which_names_stay_text():
    page = hotdice.turn("generala")._repr_html_()
    assert "<table>" in page
    assert page.count('<img src="data:image/svg+xml') == 2
    odd = ROOT / "tests/it/data/odd-names.toml"
    table = hotdice.table(odd, "combinations")
    for result in (hotdice.analyze(odd), table, table[:2]):
        assert "&lt;/" in result._repr_html_()
        assert not re.search("<(script|i>|b>|u>)", result._repr_html_())


def test_long_tables_are_shown_in_part_and_printed_whole():
    rolls = hotdice.table("greed", "rolls")
    assert len(str(rolls).splitlines()) == 925
    assert len(repr(rolls).splitlines()) == 81
    assert rolls._repr_html_().count("<tr>") == 61


def test_results_and_rules_survive_pickling():
    for result in (hotdice.analyze("pig"), hotdice.table("pig"), hotdice.rules()):
        for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
            assert twin == result
            assert twin.to_dict() == result.to_dict()
            assert repr(twin)
    assert pickle.loads(pickle.dumps(hotdice.Rules.preset("pig"))) == hotdice.Rules.preset("pig")


def test_out_writes_the_files_that_the_result_gives(tmp_path):
    turn = hotdice.turn("farkle", out=tmp_path / "turn")
    assert turn.cheat_sheet.cost > 0
    assert "cheat-sheet.html" in turn.documents
    for name in turn.documents:
        assert (tmp_path / "turn" / name).read_bytes() == turn.document(name)
    hotdice.analyze("pig")
    assert [it.name for it in tmp_path.iterdir()] == ["turn"]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    hotdice.table("pig", out="~/odds")
    assert [it.name for it in tmp_path.iterdir()] == ["home"]


def test_out_leaves_other_files_alone():
    Path("summary.csv").write_text("mine")
    with pytest.raises(hotdice.Error, match="`force`"):
        hotdice.table("pig", out=".")
    assert Path("summary.csv").read_text() == "mine"
    hotdice.table("pig", out=".", force=True, bom=True)
    assert Path("summary.csv").read_bytes().startswith(b"\xef\xbb\xbfn,rolls")


def test_tables_of_dice_are_read_as_the_command_reads_them():
    Path("dice.txt").write_text("x|a|b|c|d|e|f|price\nLoaded|9|1|1|1|1|1|4\n")
    layout = {"delimiter": "|", "name_column": 1, "weight_column": range(2, 8)}
    hands = hotdice.loadout("kcd", "dice.txt", by="throw", count_column="price", **layout)
    assert hands[0].dice.startswith("4 \N{MULTIPLICATION SIGN} Loaded")


def test_the_examples_in_docstrings_and_in_the_manual():
    names = {"hotdice": hotdice}
    outcomes = [doctest.testmod(it, extraglobs=names) for it in (hotdice, hotdice._questions)]
    examples = doctest.DocTestParser().get_doctest
    documented = [hotdice.Rules, hotdice.Match, hotdice.Computer, hotdice.solve, Encoding]
    documented += [hotdice.SolvedGame.value_at, hotdice.SolvedGame.values_at]
    pages = [ROOT / "docs/python.md", ROOT / "docs/environments.md"]
    texts = [thing.__doc__ for thing in documented]
    texts += [page.read_text().replace("```", "") for page in pages]
    outcomes += [doctest.DocTestRunner().run(examples(it, dict(names), "", "", 0)) for it in texts]
    assert all(it.attempted > 0 and it.failed == 0 for it in outcomes)


def test_a_turn_of_rerolls_has_fractions_if_they_are_asked_for():
    turn = hotdice.turn("yahtzee", target=50, fractions=True)
    exact = turn.fractions
    assert exact.target_chance == Fraction(347897, 7558272)
    assert sum(exact.distribution["probability"]) == 1
    assert exact.combinations.to_pandas(exact=True)["alone"][0] == 1 - Fraction(5, 6) ** 15
    assert exact.combinations.to_pandas()["alone"][12] == 1.0
    assert turn.to_dict()["fractions"]["target_chance"] == "347897/7558272"
    advice = hotdice.advise("yahtzee", "44126", rerolls=1, box="full house", fractions=True)
    assert advice.fraction == advice.options[0].fraction == Fraction(20, 216)
    assert hotdice.turn("yahtzee").fractions is None


def test_advice_takes_one_opponents_card_or_several():
    mine = {"ones": 2, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18, "straight": 0}
    one = hotdice.advise("generala", card=mine, their_card=mine)
    assert (one.measure, one.exact) == ("win_chance", True)
    assert hotdice.advise("generala", card=mine, their_card=[mine]).value == one.value
    assert 1 / 3 < hotdice.advise("generala", card=mine, their_card=[mine, mine]).value < 0.4
    assert hotdice.advise("generala", their_card={}).value > 0.5
