"""A caller's bots: how they are named to Rust, and how Rust calls them."""

from __future__ import annotations

import json
import operator
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from ._errors import BotError, wrong_keyword
from ._values import Bot
from .results import LegalAction, Situation


class Bots:
    """Functions of one situation as a function of many, which are given in JSON."""

    def __init__(self, functions: Sequence[Bot]) -> None:
        self.functions = functions

    def __call__(self, place: int, situations: str) -> list[int]:
        """What one of them chooses. Any exception ends the work, and reaches the caller."""
        bot = self.functions[place]
        return [decide(bot, Situation(fields)) for fields in json.loads(situations)]


def decide(bot: Bot, situation: Situation) -> int:
    """The index of the legal action that a bot takes."""
    given, actions = bot(situation), situation._json["actions"]
    if isinstance(given, LegalAction):
        if given._json in actions[given.index : given.index + 1]:
            return given.index
        problem = "gave an action of another situation"
    elif (index := as_index(given)) is None:
        problem = f"gave {reprlib.repr(given)}, and not one of the `actions` or its index,"
    elif 0 <= index < len(actions):
        return index
    else:
        problem = f"chose action {index}, but they go from 0 to {len(actions) - 1}"
    shown = {key: value for key, value in situation._json.items() if key != "actions"}
    raise BotError(f"the bot {problem} in\n  {json.dumps(shown)}")


def as_index(value: Any) -> int | None:
    """A whole number of Python or of NumPy. `True` is more likely a slip than the index 1."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def graded(keywords: dict[str, Any]) -> tuple[dict[str, Any], Bots | None]:
    """The keywords of `grade` as Rust takes them, and the function among them."""
    others = {name: value for name, value in keywords.items() if name != "bot"}
    match keywords["bot"]:
        case None:
            return others, None
        case bot if callable(bot):
            return {**others, "bots": 1}, Bots([bot])
        case [_, *_] as command:
            return {**others, "command": command}, None
    problem = "expected a function, or a list of a program and its arguments"
    raise wrong_keyword("bot", f"{problem}; a strategy is given as `player`")


def seated(keywords: dict[str, Any]) -> tuple[dict[str, Any], Bots | None]:
    """The same for `simulate`, in which each function takes a seat as the strategy `bot`."""
    given = keywords["player"]
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    players = [] if given is None else [given] if is_one else list(given)
    functions = [player for player in players if callable(player)]
    if not functions:
        return {**keywords, "player": players or None}, None
    if keywords["command"] is not None:
        raise wrong_keyword("command", "the bots must be all functions, or one program")
    names = ["bot" if callable(player) else player for player in players]
    return {**keywords, "player": names, "bots": len(functions)}, Bots(functions)
