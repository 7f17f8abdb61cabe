"""The command, Python and WebAssembly give the same JSON, and its schema and types describe it."""

import json
import os
import re
import subprocess
import types
import typing
from pathlib import Path

import hotdice
import pytest
from published import validator

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
WEB = ROOT / "bindings" / "web"
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
COMMAND = os.environ.get("HOTDICE", TARGET / "release" / "hotdice")
TABLES = typing.get_args(hotdice._questions.TableName)
DICE = "[[die]]\nname = 'odd'\nweights = [3, 1, 3, 1, 3, 1]\ncount = 2\n"

pytestmark = pytest.mark.filterwarnings("ignore::hotdice.RulesWarning")


# These take seconds to solve. All their dice play one turn, and fewer do for the other questions.
FEWER_DICE = {"martian-dice": 6, "zombie-dice": 7}
LOW_GOALS = {"great-rolled-ones": 8, "martian-dice": 4, "zombie-dice": 3}
ROLLS_WITH_KINDS = {"zombie-dice": ["green:brain", "green:feet", "yellow:shotgun"]}


def calls_on(preset):
    rules = hotdice.Rules.preset(preset)
    fewer = {"dice": FEWER_DICE[preset]} if preset in FEWER_DICE else {}
    size = min(rules.dice, fewer.get("dice", rules.dice))
    roll = [rules.faces[place * place % len(rules.faces)] for place in range(size)]
    # The whole card of this one takes minutes in WebAssembly.
    is_large = preset == "maxi-yatzy"
    yield "analyze", [preset], {"skip_card": True} if is_large else fewer
    yield from (("table", [preset, name], fewer) for name in TABLES)
    yield "score", [preset, roll], {"all": True}
    yield "turn", [preset], {}
    if is_large:
        yield "advise", [preset, roll], {"box": "maxi yatzy"}
        boxes = re.findall(r'\[\[combo]]\nname = "(.+)"', rules.text)
        late = {box: 0 for box in boxes[3:] if box != "chance"}
        yield "advise", [preset, roll], {"card": late}
        return
    yield "advise", [preset, ROLLS_WITH_KINDS.get(preset, roll)], fewer
    yield "compare", [[preset, "farkle"]], fewer
    yield "sweep", [preset], {"vary": "dice=3,4" if preset in LOW_GOALS else "dice=2,3"}
    if "\n[card]" in rules.text:
        # The analysis had all its other figures.
        yield "game", [preset], {}
        yield "simulate", [preset], {"players": 2, "games": 300}
    elif preset != "shut-the-box":
        # That one would be solved again for each of its many triggers.
        yield "balance", [preset], fewer
    if "[game]" in rules.text:
        goal = int(rules.text.split("\ngoal = ")[1].split()[0].replace("_", ""))
        floor = {"game.floor": -250} if "\nfloor = " in rules.text else {}
        short = {"set": {"game.goal": LOW_GOALS.get(preset, max(goal // 10, 20)), **floor}, **fewer}
        yield "game", [preset], {**short, "full": True}
        yield "simulate", [preset], {**short, "players": 3, "games": 300, "seed": 7}


SHORT = {"game.goal": 1500}
# With these, every keyword that all three have is used.
OTHER_CALLS = [
    ("rules", [], {}),
    ("table", ["farkle", "grid"], {"fractions": True}),
    ("turn", ["generala"], {"target": 50, "fractions": True}),
    ("game", ["generala"], {"target": 150, "full": True}),
    ("game", ["forced-yatzy"], {"players": 2, "dice": 2}),
    ("advise", ["generala", "22555"], {"card": {"ones": 2, "twos": 6}, "final": 180}),
    ("advise", ["yahtzee", "44126"], {"rerolls": 1, "box": "full house", "fractions": True}),
    ("advise", ["generala", "22555"], {"their_card": {"generala": 50}, "their_repeats": 0}),
    ("advise", ["pig", [5]], {"total": 15, "scores": [50, 80, 70]}),
    ("simulate", ["pig"], {"player": "optimal", "players": 3, "games": 50}),
    ("simulate", ["generala"], {"player": "optimal", "players": 2, "games": 20}),
    ("analyze", ["generala"], {"skip_card": True}),
    ("compare", [["generala", "yatzy"]], {"skip_card": True}),
    ("table", ["greed", "engines"], {"dice": "3..8", "engine": ["greedy", "longest"]}),
    ("table", ["greed", "summary"], {"dice": 20}),
    ("score", ["kcd", "w 2 3 4 5"], {"keep": True}),
    ("score", ["yacht", [3, 3, 3, 5, 5]], {"combo": "full house", "engine": "greedy"}),
    ("turn", ["farkle"], {"target": 1000, "player": ["keep-most", "bank-at:350:mistakes=5%"]}),
    ("turn", ["kcd"], {"hand": "dice.toml"}),
    ("game", ["farkle-simple"], {"no_cache": True}),
    ("game", ["kcd"], {"set": SHORT, "hand": "dice.toml", "versus": "fair", "no_limit": True}),
    (
        "advise",
        ["zilch", "1 5 3"],
        {"set": {**SHORT, "game.floor": -250}, "total": 250, "scores": [0, 500], "busts": [2, 0]},
    ),
    ("advise", ["farkle", []], {"total": 350, "left": 3, "target": 1000}),
    ("advise", ["ten-thousand", "4 2 6"], {"total": 400, "held": [4, 4, 4]}),
    (
        "advise",
        ["yahtzee", "66666"],
        {"rerolls": 1, "card": {"yahtzee": 50, "ones": 3}, "repeats": 1},
    ),
    (
        "advise",
        ["pig", []],
        {
            "set": {"game.piggyback": True, "game.goal": 30},
            "scores": [0, 8],
            "total": 8,
            "offer": 1,
        },
    ),
    (
        "advise",
        ["pig", [3]],
        {"set": {"game.final_round": "equal", "game.goal": 30}, "scores": [0, 9], "seat": 2},
    ),
    ("advise", ["loaded.toml", [1, 5]], {"hand": "1,6", "total": 100}),
    ("score", ["pickomino", "1 1 worm"], {"held": ["worm", 5]}),
    ("advise", ["shut-the-box", [3, 4]], {"counter": {"open_7": 0, "open_1": 0}}),
    (
        "advise",
        ["zombie-dice", "green:brain green:feet yellow:feet"],
        {"dice": 7, "total": 1, "held": ["green:brain", "green:shotgun"]},
    ),
    (
        "advise",
        ["kcd-badges", "2 3 4"],
        {
            "set": {"game.goal": 500, "resurrection": 1},
            "total": 200,
            "scores": [0, 300],
            "counter": {"saves": 1, "their_saves": 0},
        },
    ),
    ("advise", ["kcd-badges", "2 3"], {"set": {"transmutation": 1}, "total": 200}),
    ("loadout", ["kcd-badges"], {"set": {"game.goal": 300}, "dice": 3}),
    ("simulate", ["pig"], {"players": 4, "games": 3000, "even_seats": True}),
    (
        "simulate",
        ["kcd"],
        {"player": ["optimal", "keep-most"], "games": 500, "set": SHORT, "hand": "dice.toml"},
    ),
    ("balance", ["generala"], {}),
    ("review", ["wreck-divers"], {"games": 2000}),
    ("review", ["pig"], {"games": 100, "set": {"game.goal": 20}, "seed": 5}),
    (
        "compare",
        [["greed"]],
        {"set": {"straight": 2500, **SHORT}, "game": True, "players": 2, "games": 300},
    ),
    ("sweep", ["pig"], {"vary": "game.goal=20,30", "game": True, "full": True, "shard": "2/2"}),
    ("sweep", ["greed"], {"vary": "straight=0..3000:250", "target": "turn_points=600"}),
    ("sweep", ["pig"], {"vary": "players=2..3", "games": 300, "seed": 3}),
    (
        "loadout",
        ["kcd"],
        {"inventory": "dice.toml", "fair": True, "top": 2, "shortlist": 2, "by": "turn"},
    ),
]

RESULT_TYPES = {"rules": "Preset[]", "table": "Row[]", "sweep": "Row[]", "loadout": "RankedHand[]"}


def words(value):
    if isinstance(value, dict):
        return [f"{name}={str(it).lower()}" for name, it in value.items()]
    return [str(it) for it in value] if isinstance(value, list) else [str(value)]


def from_command(question, args, keywords):
    line = [COMMAND, question, "--format=json"]
    for name, value in keywords.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, bool):
            line.append(flag)
        elif name in ("set", "engine", "player"):
            line += [f"{flag}={word}" for word in words(value)]
        else:
            line.append(f"{flag}={','.join(words(value))}")
    # In `simulate`, what follows two dashes is a bot. Elsewhere they let a die start with a minus.
    dashes = [] if question == "simulate" else ["--"]
    line += [*dashes, *(word for it in args for word in words(it))]
    answer = json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)
    if question == "advise" and "remarks" in answer:
        # Its remarks name flags, where those of the packages name keywords.
        answer["remarks"] = [re.sub(r"--(\w+)", r"`\1`", remark) for remark in answer["remarks"]]
    # Only the command writes files unasked.
    return {**answer, "files": []} if question == "analyze" else answer


def assert_typed(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        assert arguments[1] is types.NoneType
        if value is not None:
            assert_typed(value, arguments[0])
    elif origin is typing.Literal:
        assert value in arguments
    elif origin:
        assert isinstance(value, origin)
        for item in value.values() if origin is dict else value:
            assert_typed(item, arguments[-1])
    else:
        assert isinstance(value, hint)
    if isinstance(value, hotdice.Record) and not isinstance(value, hotdice.Row):
        kind = type(value)
        hints = {name: it for name, it in typing.get_type_hints(kind).items() if name[0] != "_"}
        assert set(value) - {"from"} <= set(hints), kind
        for name, it in hints.items():
            assert_typed(getattr(value, name), it)


def assert_the_same(calls):
    """Gives lines of TypeScript that state the type of each answer."""
    node = ["node", HERE / "answer.cjs"]
    ran = subprocess.run(
        node, input=json.dumps(calls), text=True, check=True, stdout=subprocess.PIPE
    )
    for (question, args, keywords), line in zip(calls, ran.stdout.splitlines(), strict=True):
        expected = from_command(question, args, keywords)
        validator(question).validate(abridged(expected))
        result = getattr(hotdice, question)(*args, **keywords)
        assert json.dumps(result.to_dict()) == json.dumps(expected), (question, args, keywords)
        assert json.loads(line) == expected, (question, args, keywords)
        for record in result if isinstance(result, hotdice.Table) else [result]:
            assert_typed(record, hotdice.Record)
        kind = RESULT_TYPES.get(question, f"{question.title()}Result")
        yield f"({json.dumps(abridged(expected))}) satisfies hotdice.{kind};"


def abridged(value):
    if isinstance(value, dict):
        return {key: abridged(it) for key, it in value.items()}
    return [abridged(it) for it in value[:3] + value[-1:]] if isinstance(value, list) else value


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    """Lines that are compiled together once all tests here have run."""
    lines = [f"import type * as hotdice from {json.dumps(str(WEB / 'dist' / 'index'))};"]
    yield lines
    file = tmp_path_factory.mktemp("types") / "answers.ts"
    file.write_text("\n".join(lines))
    tsc = ["node", WEB / "node_modules/typescript/bin/tsc", "--noEmit", "--strict"]
    subprocess.run([*tsc, "--target", "es2022", "--moduleResolution", "bundler", file], check=True)


@pytest.mark.parametrize("preset", hotdice.rules()["name"])
def test_every_question_on_a_preset(preset, typescript):
    typescript += assert_the_same(list(calls_on(preset)))


def test_every_keyword(typescript):
    Path("dice.toml").write_text(DICE)
    Path("loaded.toml").write_text(hotdice.rules("farkle") + DICE)
    typescript += assert_the_same(OTHER_CALLS)


@pytest.mark.parametrize(
    ("preset", "player", "keywords"),
    [
        ("farkle", "bank-at:350", {"top": 3}),
        ("pig", "medium", {"game": True, "set": {"game.goal": 20}}),
        ("generala", "greedy", {"games": 20, "seed": 5}),
    ],
)
def test_a_grade(preset, player, keywords):
    flags = [f"--{name}={words(it)[0]}".removesuffix("=True") for name, it in keywords.items()]
    line = [COMMAND, "grade", preset, "--player", player, "--format=json", *flags]
    expected = json.loads(subprocess.check_output(line))
    calls = json.dumps([("grade", [preset, player], keywords)])
    from_node = subprocess.check_output(["node", HERE / "answer.cjs"], input=calls, text=True)
    assert json.loads(from_node) == expected
    assert hotdice.grade(preset, player=player, **keywords).to_dict() == expected
