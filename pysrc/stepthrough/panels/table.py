"""A table whose cells can be filled in and toned step by step."""

from collections.abc import Iterable
from typing import Any

from ..catalogue import say
from ..core.marks import Worded, display
from ..core.scene import TEXT, Panel

Position = tuple[int, int]


class Table(Panel):
    """Read and written as `table[row, column]`. `columns` and `rows` are the headings."""

    def __init__(
        self, columns: Iterable[object], rows: Iterable[object] = (), *, title: str = ""
    ) -> None:
        super().__init__("div", "sheet", title)
        self._body.attributes.update(
            {"tabindex": "0", "role": "group", "aria-label": title or say("table.label")}
        )
        if isinstance(columns, int) or isinstance(rows, int):
            raise TypeError("A Table takes its headings, as in Table(range(4), range(3))")
        headings, names = list(columns), list(rows)
        self._width, self._named = len(headings), bool(names)
        table = self._body.add("table", {})
        head = table.add("thead", {}).add("tr", {})
        for heading in [None] * self._named + headings:
            text = display(heading)
            head.add("th" if text.strip() else "td", {TEXT: text})
        self._rows = table.add("tbody", {})
        self._cells: list[list[Worded]] = []
        self._values: list[list[Any]] = []
        for name in names:
            self._add_row(name)

    def append(self, *values: object) -> int:
        """Add a row from this step on, and return its index."""
        if len(values) != self._width:
            raise ValueError(f"The table has {self._width} columns but the row has {len(values)}")
        self._add_row(None)
        row = len(self._cells) - 1
        for column, value in enumerate(values):
            self[row, column] = value
        return row

    def paint(self, where: Position | Iterable[Position], tone: str) -> None:
        """Give one cell, or several, a tone."""
        cells: list[Any] = list(where)
        for row, column in [cells] if cells and not isinstance(cells[0], Iterable) else cells:
            self._cells[row][column].tone = tone

    def __getitem__(self, position: Position) -> Any:
        row, column = _pair(position)
        return self._values[row][column]

    def __setitem__(self, position: Position, value: object) -> None:
        row, column = _pair(position)
        self._values[row][column] = value
        self._cells[row][column].text = display(value)

    def _add_row(self, name: object) -> None:
        row = self._rows.add("tr", {})
        if self._named:
            text = display(name)
            row.add("th" if text.strip() else "td", {TEXT: text})
        self._cells.append([Worded(row, "td", "box", "plain", {}) for _ in range(self._width)])
        self._values.append([None] * self._width)


def _pair(position: Position) -> Position:
    if not isinstance(position, tuple):
        raise TypeError("A cell is table[row, column], in one pair of brackets")
    return position
