"""The types of the values that keywords take."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import SupportsIndex, TypeAlias

from ._rules import Rules
from .results import LegalAction, Situation

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Rules
Dice: TypeAlias = str | Iterable[int | str]
Column: TypeAlias = str | int
Rows: TypeAlias = str | int | Iterable[str | int]
Setting: TypeAlias = int | bool | str
Settings: TypeAlias = Mapping[str, Setting] | str | Iterable[str]
Bot: TypeAlias = Callable[[Situation], SupportsIndex | LegalAction]
"""A function that gives one of a situation's `actions`, or its index."""
