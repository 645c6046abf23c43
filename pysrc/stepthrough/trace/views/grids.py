"""A container as rows and columns, and where in those its places lie."""

from collections.abc import Sequence
from typing import Any

from ..values import Thing, axes_of, contents, is_a, is_cell

BLANK = object()  # In a cell for which there is no key.

Cell = tuple[int, int]


class Grid:
    """Of lists, tuples or strings. Rows and columns that have no keys go by number."""

    def __init__(self, value: Any) -> None:
        self.value, self.parts = value, contents(value)
        self.rows: Sequence[Sequence[Any]] = list(map(_cells, self.parts))
        self.row_keys: list[Any] | None = value.keys if is_a(value, "dict") else None
        self.column_keys: list[Any] | None = None

    def column_of(self, part: Any, position: int) -> int:
        return position

    def cells_at(self, container: Any, position: int) -> list[Cell]:
        return [
            (row, self.column_of(part, position))
            for row, part in enumerate(self.parts)
            if part is container
        ]


class Records(Grid):
    """Of dicts, with a column for each key that any of them has."""

    def __init__(self, value: Any) -> None:
        super().__init__(value)
        records = [
            dict(zip(part.keys, part.items, strict=True)) if is_a(part, "dict") else {}
            for part in self.parts
        ]
        self.column_keys = list({key: None for record in records for key in record})
        self.rows = [[record.get(key, BLANK) for key in self.column_keys] for record in records]

    def column_of(self, part: Any, position: int) -> int:
        keys = part.keys[position : position + 1] if is_a(part, "dict") else ()
        return self.column_keys.index(keys[0]) if self.column_keys and keys else -1


class Pairs(Grid):
    """Of a dict whose keys are (row, column). `keys` are any others that it will have."""

    def __init__(self, value: Thing, keys: list[Any]) -> None:
        self.value, self.parts = value, ()
        entries = dict(zip(value.keys, value.items, strict=True))
        self.row_keys, self.column_keys = down, across = axes_of([*keys, *value.keys])
        self.rows = [[entries.get((row, column), BLANK) for column in across] for row in down]

    def cells_at(self, container: Any, position: int) -> list[Cell]:
        keys = container.keys[position : position + 1] if container is self.value else ()
        down, across = self.row_keys or [], self.column_keys or []
        return [(down.index(key[0]), across.index(key[1])) for key in keys if is_cell(key)]


def _cells(row: Any) -> Sequence[Any]:
    return row if type(row) is str else contents(row)
