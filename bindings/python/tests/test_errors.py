import re
from pathlib import Path

import hotdice
import pandas
import pytest
from hotdice import FileError, InputError, LimitError


def test_a_wrong_rule_file_has_a_caret_and_a_span():
    Path("house.toml").write_text("dice = 2\nsidse = 8\n")
    for read in (hotdice.turn, hotdice.Rules.from_path):
        with pytest.raises(hotdice.RulesError, match=r"(?s)house.toml:2:1.*\^{5}") as caught:
            read(Path("house.toml"))
        assert caught.value.span == (2, 1, 5)


ENDLESS = hotdice.Rules.from_toml(hotdice.rules("zilch").split("[game]")[0])


@pytest.mark.parametrize(
    ("question", "args", "keywords", "kind", "keyword", "words"),
    [
        ("turn", ["farkel"], {}, InputError, None, "did you mean `farkle`"),
        ("turn", ["none.toml"], {}, FileError, None, "cannot read none.toml"),
        ("turn", [5], {}, InputError, "rules", "a name, a path or `Rules`"),
        ("turn", ["pig"], {"target": "ten"}, InputError, "target", "expected a whole number"),
        ("turn", ["pig"], {"target": float("nan")}, InputError, "target", "no use for nan"),
        ("turn", ["pig"], {"target": 10**400}, InputError, None, "out of range"),
        ("turn", ["pig"], {"threads": 0}, InputError, "threads", "from 1 to 1024"),
        ("turn", ["pig"], {"player": "best"}, InputError, "player", "unknown strategy"),
        ("turn", ["pig"], {"set": {"goal": 5}}, InputError, "set", "`game.goal`"),
        ("turn", ["pig"], {"set": {"game.goal": None}}, InputError, "set", "null"),
        ("table", ["pig", "odds"], {}, InputError, "name", "`distribution`"),
        ("table", ["greed"], {"dice": (6, 3)}, InputError, "dice", "the fewest and the most"),
        ("table", ["farkle"], {"dice": 60}, LimitError, "dice", "use fewer `dice`"),
        ("score", ["farkle", [12]], {}, InputError, "roll", "no die has the face `12`"),
        ("score", ["farkle", [1, "5 5"]], {}, InputError, "roll", "no die has the face"),
        ("score", ["farkle", [1.5]], {}, InputError, None, "1.5"),
        ("score", ["farkle", b"15"], {}, InputError, "roll", "no use for b'15'"),
        ("advise", ["farkle", [1]], {"total": 75}, InputError, "total", "75"),
        ("advise", ["farkle", [1]], {"total": -50}, InputError, "total", "`total`"),
        ("advise", ["farkle", [1]], {"total": 2**63 - 8}, InputError, "total", "`total`"),
        ("advise", ["farkle", [1]], {"seat": 2}, InputError, "seat", "`scores"),
        ("advise", ["farkle", [1]], {"scores": [5]}, InputError, "scores", "each opponent"),
        (
            "game",
            ["farkle"],
            {"set": "game.goal=1000000"},
            LimitError,
            "no_limit",
            "`no_limit` lifts",
        ),
        ("game", [ENDLESS], {}, InputError, "set", 'set={"game.goal": 10000}'),
        ("simulate", ["pig"], {}, InputError, "player", "`player"),
        ("simulate", ["pig"], {"players": 2, "games": 0}, InputError, "games", "game"),
        ("compare", ["pig"], {}, InputError, "set", "nothing to compare with"),
        ("sweep", ["pig", {"dice": range(10**13)}], {}, LimitError, "vary", "too many variants"),
        ("sweep", ["pig", {"dice": []}], {}, InputError, "vary", "no values"),
        ("sweep", ["pig", "dice=1"], {"resume": True}, InputError, "resume", "`out`"),
        ("sweep", ["pig", "dice=1"], {"full": True}, InputError, "full", "`game`"),
        ("turn", [hotdice.rules("pig")], {}, InputError, "rules", "make `Rules` of it"),
        ("table", ["greed"], {"dice": range(2, 7, 4)}, InputError, "dice", "a pair in order"),
        ("loadout", ["kcd", pandas.DataFrame()], {}, InputError, "inventory", "as CSV"),
        ("loadout", ["kcd", "fair"], {"top": 0}, InputError, "top", "at least 1"),
        ("check", ["pig"], {}, InputError, "scorer", "either"),
        ("check", ["pig", "cases.csv"], {}, InputError, "scorer", "`results`"),
    ],
)
def test_refusals_name_keywords_and_no_flags(question, args, keywords, kind, keyword, words):
    with pytest.raises(kind, match=re.escape(words)) as caught:
        getattr(hotdice, question)(*args, **keywords)
    assert caught.value.keyword == keyword
    assert not re.search(r"--[a-z]", str(caught.value))


def test_hints_name_keywords_too():
    assert "`advise` with `scores=[MINE, THEIRS]`" in " ".join(str(hotdice.turn("farkle")).split())


def test_a_warning_points_at_the_callers_line():
    extra = '[[combo]]\nname = "seven"\ndice = "a{7}"\nscore = 1'
    with pytest.warns(hotdice.RulesWarning, match="seven") as caught:
        hotdice.table(hotdice.Rules.from_toml(hotdice.rules("pig") + extra))
    assert [it.filename for it in caught] == [__file__]


def test_a_note_is_a_warning_of_its_own_kind():
    Path("cases.csv").write_text("dice,score\n2,2\n3,3\nTotal,5\n")
    with pytest.warns(hotdice.NoteWarning, match="row 4, a total") as caught:
        verdict = hotdice.check("pig", results="cases.csv")
    assert [(it.filename, str(it.message)) for it in caught] == [(__file__, *verdict.notes)]
