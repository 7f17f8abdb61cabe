"""A rule file that has been checked."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field

from . import _native
from ._errors import call_native


@dataclass(frozen=True)
class Rules:
    """The rules of a game. Any question takes them in place of a preset's name or a path.

    Make them with `from_toml`, `from_path` or `preset`. To change a param or a setting, give the
    question `set`.

    >>> extra = '[[combo]]\\nname = "two sixes"\\ndice = "6 6"\\nscore = 50'
    >>> house = hotdice.Rules.from_toml(hotdice.rules("farkle") + extra)
    >>> hotdice.score(house, [6, 6, 2]).optimal
    50
    """

    text: str = field(repr=False)
    """The rule file."""
    origin: str = "rules"
    """What messages and comparisons call these rules."""
    name: str = field(init=False)
    """The name of the game."""
    dice: int = field(init=False)
    """The number of dice in a hand."""
    faces: tuple[int | str, ...] = field(init=False)
    """Each face that some die can show. A wild is `"w"`."""
    warnings: tuple[str, ...] = field(init=False, repr=False)
    """What is allowed but probably not meant."""

    def __post_init__(self) -> None:
        found = json.loads(call_native(_native.describe, self.origin, self.text))
        for name in ("text", "name", "dice", "faces", "warnings"):
            value = found[name]
            object.__setattr__(self, name, tuple(value) if isinstance(value, list) else value)

    @classmethod
    def from_toml(cls, text: str, origin: str = "rules") -> Rules:
        """Reads the text of a rule file. `origin` is what messages and comparisons call it."""
        return cls(text, origin)

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> Rules:
        """Reads a rule file, in UTF-8, UTF-16 or a legacy encoding such as Windows-1252."""
        return cls(call_native(_native.read_text, os.path.expanduser(path)), os.fspath(path))

    @classmethod
    def preset(cls, name: str) -> Rules:
        """The built-in rules of that name."""
        return cls(call_native(_native.preset_text, name), name)
