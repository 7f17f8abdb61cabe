"""Arrays of situations, as the columns that Rust takes. Only this part of the core needs NumPy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy
from numpy.typing import NDArray

from . import _native
from ._errors import InputError, call_native, wrong_keyword

_DICE: tuple[str, ...] = ("roll", "held")
_PAIRS = ("scores", "busts")
_BY_NAME = ("counter", "card")


def values_at(solved: _native.SolvedGame, keywords: dict[str, Any]) -> NDArray[numpy.float64]:
    """The values of the situations that some arrays give, once they are broadcast together."""
    given = {keyword: value for keyword, value in keywords.items() if value is not None}
    dice = {name: _typed(name, given.pop(name)) for name in _DICE if name in given}
    columns = [column for keyword, value in given.items() for column in _columns(keyword, value)]
    shapes = [(name, texts.shape) for name, texts in dice.items()]
    shapes += [(keyword, numbers.shape) for keyword, _, numbers in columns]
    try:
        shape = numpy.broadcast_shapes(*(shape for _, shape in shapes))
    except ValueError:
        each = ", ".join(f"{shape} of `{name}`" for name, shape in dict.fromkeys(shapes))
        raise InputError(f"these shapes of situations do not fit together: {each}") from None

    def flat(array: NDArray[Any]) -> NDArray[Any]:
        return numpy.broadcast_to(array, shape).ravel()

    texts = {name: flat(array).tolist() for name, array in dice.items()}
    rolls, held = texts.get("roll", []), texts.get("held", [])
    packed = [(keyword, part, flat(numbers).tobytes()) for keyword, part, numbers in columns]
    values = call_native(solved.values_at, int(numpy.prod(shape)), rolls, held, packed)
    return numpy.frombuffer(values).reshape(shape).copy()


def padded(rows: list[list[float]]) -> NDArray[numpy.float64]:
    """Rows of any lengths as a matrix, with NaN past the end of each."""
    matrix = numpy.full((len(rows), max(map(len, rows), default=0)), numpy.nan)
    for place, row in enumerate(rows):
        matrix[place, : len(row)] = row
    return matrix


def _columns(keyword: str, value: Any) -> Iterator[tuple[str, str, NDArray[numpy.float64]]]:
    if keyword in _BY_NAME:
        if not isinstance(value, Mapping):
            raise wrong_keyword(keyword, "expected a dict that has an array for each name")
        yield from ((keyword, name, _numbers(keyword, array)) for name, array in value.items())
    elif keyword in _PAIRS:
        pairs = _numbers(keyword, value)
        if pairs.shape[-1:] != (2,):
            expected = "expected the mover's and the opponent's along the last axis"
            raise wrong_keyword(keyword, f"{expected}, and got the shape {pairs.shape}")
        yield from ((keyword, "mine", pairs[..., 0]), (keyword, "theirs", pairs[..., 1]))
    else:
        yield keyword, "", _numbers(keyword, value)


def _numbers(keyword: str, value: Any) -> NDArray[numpy.float64]:
    try:
        return numpy.asarray(value, dtype=numpy.float64)
    except (TypeError, ValueError, OverflowError):
        raise wrong_keyword(keyword, "expected an array of whole numbers") from None


def _typed(keyword: str, value: Any) -> NDArray[Any]:
    """Each roll as text, from texts or from numbers that have the dice along their last axis."""
    expected = "expected a text for each roll, or whole numbers with the dice along the last axis"
    try:
        dice = numpy.asarray(value)
    except ValueError:
        raise wrong_keyword(keyword, expected) from None
    if all(isinstance(text, str) for text in dice.flat):
        return dice
    if dice.dtype.kind not in "iu" or dice.ndim == 0:
        raise wrong_keyword(keyword, expected)
    texts = [" ".join(map(str, roll)) for roll in dice.reshape(-1, dice.shape[-1]).tolist()]
    return numpy.array(texts, dtype=object).reshape(dice.shape[:-1])
