"""JSON as objects with fields, and as tables."""

from __future__ import annotations

import html
import typing
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    import pandas
    import polars

_ROWS_SHOWN = 60


class Record(Mapping[str, Any]):
    """An object of the command's JSON. Each key is a field: `it.bust`, or `it["bust"]`.

    A field that the JSON may leave out is `None` where it does.
    """

    def __init__(self, json: dict[str, Any]) -> None:
        self._json = json

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as JSON has them."""
        return {key: _plain(value) for key, value in self._json.items()}

    def __getitem__(self, key: str) -> Any:
        return _typed(self._json[key], _hints(type(self)).get(key))

    def __contains__(self, key: object) -> bool:
        return key in self._json

    def __iter__(self) -> Iterator[str]:
        return iter(self._json)

    def __len__(self) -> int:
        return len(self._json)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self)]

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in self.items())
        return f"{type(self).__name__}({fields})"

    def _field(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._json:
            return self[name]
        if name in _hints(type(self)):
            return None
        raise AttributeError(f"there is no field {name!r}; choose from {', '.join(self)}")

    # Type checkers are to know only the fields that a class declares.
    if not TYPE_CHECKING:
        __getattr__ = _field


class Row(Record):
    """A row of a table whose columns depend on the question. Exact figures are `Fraction`s."""

    def __getattr__(self, name: str) -> Any:
        return self._field(name)


R = TypeVar("R", bound=Record, covariant=True)


class Table(Sequence[R]):
    """Rows under named columns. `table[0]` is a row, and `table["mean"]` is a column."""

    def __init__(self, rows: list[dict[str, Any]], kind: type[R], columns: Sequence[str] = ()):
        self._rows, self._kind, self._columns = rows, kind, columns

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        found = self._columns or {key: None for row in self._rows for key in row}
        return list(found or _hints(self._kind))

    def to_dict(self) -> list[dict[str, Any]]:
        """The rows as plain values, as JSON has them."""
        return [row.to_dict() for row in self]

    def to_pandas(self, exact: bool = False) -> pandas.DataFrame:
        """A pandas data frame. Exact figures are floats there, or with `exact` `Fraction`s."""
        import pandas

        return pandas.DataFrame(self._frame(exact))

    def to_polars(self) -> polars.DataFrame:
        """A polars data frame. Exact figures are floats there."""
        import polars

        return polars.DataFrame(self._frame(exact=False), strict=False)

    def _frame(self, exact: bool) -> dict[str, list[Any]]:
        def column(name: str) -> list[Any]:
            cells = [row.get(name) for row in self._rows]
            if _hints(self._kind).get(name) is Fraction:
                cells = [_typed(cell, Fraction) for cell in cells]
            if exact:
                return cells
            # A data frame would round such whole numbers, or refuse them.
            if any(isinstance(cell, int) and abs(cell) >= 2**63 for cell in cells):
                return [cell if cell is None else str(cell) for cell in cells]
            return [float(cell) if isinstance(cell, Fraction) else cell for cell in cells]

        return {name: column(name) for name in self.columns}

    @overload
    def __getitem__(self, key: int) -> R: ...
    @overload
    def __getitem__(self, key: slice) -> Table[R]: ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    def __getitem__(self, key: int | slice | str) -> R | Table[R] | list[Any]:
        if isinstance(key, str):
            if key not in self.columns and key not in _hints(self._kind):
                raise KeyError(f"there is no column {key!r}; choose from {self.columns}")
            return [row.get(key) for row in self]
        if isinstance(key, slice):
            return Table(self._rows[key], self._kind, self.columns)
        return self._kind(self._rows[key])

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table | list) and list(self) == list(other)

    def _shown(self) -> tuple[list[list[str]], str]:
        def text(cell: object) -> str:
            if isinstance(cell, list | dict):
                return f"({len(cell)} within)"
            return f"{cell:.6g}" if isinstance(cell, float) else "" if cell is None else str(cell)

        columns = self.columns
        rows = [[text(row.get(name)) for name in columns] for row in self._rows[:_ROWS_SHOWN]]
        is_cut = len(self) > len(rows)
        return [columns, *rows], f"The first {len(rows)} of {len(self):,} rows." if is_cut else ""

    def __repr__(self) -> str:
        rows, remark = self._shown()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, remark]).rstrip()

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in row)}</tr>"

        (head, *rows), remark = self._shown()
        body = "".join(line(row, "td") for row in rows)
        return f"<table><thead>{line(head, 'th')}</thead><tbody>{body}</tbody></table>{remark}"


class _Digits(int):
    """A numerator or a denominator, which JSON holds as a string."""


def exact_table(columns: list[str], rows: list[dict[str, Any]]) -> Table[Row]:
    """A table whose JSON has each exact figure as a numerator and a denominator."""
    exact = {name for name in columns if any(isinstance(row[name], list) for row in rows)}
    digits = {name + part for name in exact for part in ("_num", "_den")}.intersection(columns)
    for row in rows:
        row.update({name: row[name] and Fraction(*map(int, row[name])) for name in exact})
        row.update({name: _Digits(row[name]) for name in digits})
    return Table(rows, Row, columns)


@cache
def _hints(kind: type[Record]) -> dict[str, Any]:
    """The declared type of each field, without any `| None`."""

    def required(hint: Any) -> Any:
        is_union = typing.get_origin(hint) in (UnionType, typing.Union)
        return next(it for it in hint.__args__ if it is not NoneType) if is_union else hint

    hints = typing.get_type_hints(kind).items()
    return {name: required(hint) for name, hint in hints if not name.startswith("_")}


def _typed(value: Any, hint: Any) -> Any:
    """A value of JSON as the type that was declared for it."""
    if hint is Fraction and isinstance(value, str):
        return Fraction(value)
    if hint is None or not isinstance(value, dict | list):
        return value
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(value, list):
        return Table(value, arguments[0]) if origin is Table else _plain(value)
    if origin is dict:
        return {key: _typed(item, arguments[1]) for key, item in value.items()}
    return hint(value)


def _plain(value: Any) -> Any:
    """A copy, so that no caller can change a result."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, _Digits):
        return str(value)
    return float(value) if isinstance(value, Fraction) else value
