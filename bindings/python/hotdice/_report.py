"""What every result can do: show itself, and give the files of its report."""

from __future__ import annotations

import base64
import html
import json
from functools import cached_property
from typing import Any, Literal, TypeVar

from . import _native
from ._errors import Error, call_native
from ._records import Record, Row, Table, exact_table

R = TypeVar("R", bound=Record, covariant=True)

_LINES_SHOWN = 80


class Report:
    """A result as the command reports it. In Jupyter, it shows as sentences, tables and charts.

    A result that was pickled keeps its fields and its notes, but has no text and no documents.
    """

    _answer: _native.Answer | None
    notes: list[str]
    """What was passed over or assumed, such as a column of a file, and what was written."""

    def __init__(self, answer: _native.Answer) -> None:
        self._answer, self.notes = answer, [*answer.notes, *answer.saved]

    def text(self, format: Literal["table", "csv", "json", "md"] = "table") -> str:
        """What the command prints in that format."""
        return call_native(self._require_answer().text, format)

    @property
    def documents(self) -> list[str]:
        """The names of the tables, charts and pages that `document` gives."""
        return call_native(self._require_answer().document_names)

    def document(self, name: str) -> bytes:
        """One of the files that `out` writes, such as `"summary.svg"` or `"index.html"`."""
        return call_native(self._require_answer().document, name)

    def _require_answer(self) -> _native.Answer:
        if self._answer is None:
            raise Error("a result that was pickled or copied has only its fields")
        return self._answer

    def _table(self, field: str) -> Table[Row] | None:
        found = call_native(self._require_answer().table, field)
        return None if found is None else exact_table(found[0], json.loads(found[1]))

    def __str__(self) -> str:
        return self.text().rstrip() if self._answer else repr(self)

    def __repr__(self) -> str:
        if self._answer is None:
            return super().__repr__()
        lines = str(self).split("\n", _LINES_SHOWN)
        lines[_LINES_SHOWN:] = ["… `print` shows the rest." for _ in lines[_LINES_SHOWN:]]
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        if self._answer is None:
            return f"<pre>{html.escape(repr(self))}</pre>"
        charts = [_image(name, svg) for name, svg in call_native(self._answer.texts, ".svg")]
        notes = [f"<p><small>{html.escape(note)}</small></p>" for note in self.notes]
        return "".join([call_native(self._answer.html), *charts, *notes])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _image(name: str, svg: str) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="The chart {name}" width="720" style="max-width:100%">'


class RecordReport(Report, Record):
    """A result whose JSON is an object."""

    @cached_property
    def _json(self) -> dict[str, Any]:  # type: ignore[override]
        fields: dict[str, Any] = json.loads(self.text("json"))
        return fields

    @cached_property
    def _tables(self) -> dict[str, Table[Row]]:
        lists = (name for name, value in self._json.items() if isinstance(value, list))
        return {name: table for name in lists if (table := self._table(name)) is not None}

    def __getitem__(self, key: str) -> Any:
        return self._tables[key] if key in self._tables else super().__getitem__(key)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_json": self._json, "_tables": self._tables, "_answer": None}


class VerdictReport(RecordReport):
    """A result that is true if no roll was scored wrongly."""

    def __bool__(self) -> bool:
        return not self["differing"]


class TableReport(Report, Table[R]):
    """A result whose JSON is a list of rows."""

    _json: str | None = None

    def __init__(self, answer: _native.Answer, kind: type[R], fractions: bool = False) -> None:
        super().__init__(answer)
        self._kind = kind
        if fractions:
            # The rows hold `Fraction`s either way, and would give them as floats.
            self._json = self.text("json")

    def to_dict(self) -> list[dict[str, Any]]:
        """The rows as plain values, as JSON has them."""
        return super().to_dict() if self._json is None else json.loads(self._json)

    @cached_property
    def _whole(self) -> Table[Row]:
        table = self._table("")
        return Table(json.loads(self.text("json")), Row) if table is None else table

    @property
    def _rows(self) -> list[dict[str, Any]]:  # type: ignore[override]
        return self._whole._rows

    @property
    def _columns(self) -> list[str]:  # type: ignore[override]
        return self._whole.columns

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_whole": self._whole, "_answer": None}
