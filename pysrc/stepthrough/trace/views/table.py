"""Lists of lists, records and dicts of cells, as tables."""

from collections.abc import Sequence
from typing import Any

from ...catalogue import counted
from ...core.differences import first_difference
from ...core.scene import TEXT, Element, Panel
from ...panels.layout.window import Window, shortened
from ..reading import position
from ..shapes import Shapes
from ..survey import Found, Survey
from ..values import Thing, contents, is_a
from ..wording import GAP, in_cell, text_of
from .grids import BLANK, Grid, Pairs, Records
from .view import CHANGED, TITLE_HEIGHT, Frame, View

ROWS, COLUMNS = 14, 18
LETTERS = 72  # That fit in a row.
DESCRIBED = 120
SHORT_LIST = 12
LONG_NAME = 14  # Of a pointer, whose end tells it from others.


class _Sheet(Panel):
    def __init__(self, view: "TableView") -> None:
        super().__init__("div", "sheet matrix")
        self._view = view

    def _settle(self) -> None:
        self._view.settle()


class TableView(View):
    """The first two rows and columns hold the pointers and the headings."""

    def __init__(self, found: Found, shape: str, shapes: Shapes) -> None:
        panel = _Sheet(self)
        super().__init__(panel, panel._body, shape, shapes)
        census = shapes.census
        parts = census.items_of(found.value)[:40]
        is_flat = shapes.has_cells_for_keys(found.value)
        cells = parts if is_flat else [c for part in parts for c in census.items_of(part)[:40]]
        self._letters = max((len(_entry(cell)) for cell in cells), default=1)
        self._most_columns = max(5, min(COLUMNS, LETTERS // (self._letters + 2)))
        panel._body.attributes.update(
            role="group", tabindex="0", style=f"--letters:{self._letters}"
        )
        self._lines = panel._body.add("table", {}).add("tbody", {})
        self._rows: Window = ()
        self._columns: Window = ()
        self._drawn: dict[int, Sequence[Any]] = {}  # What each line was last filled from.
        self._marks: dict[tuple[int, int], str] = {}
        self._lit: list[Element] = []
        self._pointers: tuple[dict[str, int], dict[str, int]] = {}, {}
        self._labelled: list[Element] = []
        self._is_stale = True
        self._grid = Grid(())
        self._headings: list[Any] | None = None

    def draw(self, survey: Survey) -> None:
        value = self.found.value
        self._grid = self._grid_of(value)
        rows = self._grid.rows
        is_long = sum(map(len, rows[:60])) > DESCRIBED // 3
        self._describe(
            counted("trace.rows", len(rows)) if is_long else text_of(value, 2 * DESCRIBED)
        )
        self._is_stale = True
        self.panel._touch()

    def mark(self, container: Any, position: int, tone: str) -> None:
        grid = self._grid
        cells = grid.cells_at(container, position)
        if tone == CHANGED and container is grid.value and position < len(grid.parts):
            cells = [(position, column) for column in range(min(len(grid.rows[position]), 200))]
        elif tone == CHANGED and not cells:  # It may be inside a cell.
            for part in self._shapes.census.holders.get(container, ()):
                if container in part.items:
                    cells += grid.cells_at(part, part.items.index(container))
        self._marks.update(dict.fromkeys(cells, tone))
        self.panel._touch()

    def point(self, frames: list[Frame]) -> None:
        grid = self._grid
        rows: dict[str, int] = {}
        columns: dict[str, int] = {}
        for frame in frames if grid.parts else ():
            for container, name, index in frame.pointers:
                is_row = container is not grid.value and container in grid.parts
                at = position(container, index) if is_row or container is grid.value else None
                if at is None or (type(index) is int and index < 0):
                    continue
                if is_row:
                    columns[name] = grid.column_of(container, at)
                else:
                    rows[name] = at
            if rows or columns:
                break
        if (rows, columns) != self._pointers:
            self._pointers = rows, columns
            self.panel._touch()

    def fullness(self) -> int:
        return 2 + len(self._rows) * len(self._columns)

    def size(self) -> tuple[float, float]:
        columns = max((len(line.children) for line in self._lines.children), default=0)
        return 20 + columns * max(30, self._letters * 8 + 12), 25 * len(
            self._lines.children
        ) + TITLE_HEIGHT

    def settle(self) -> None:
        rows, (down, across) = self._grid.rows, self._pointers
        width = max(map(len, rows), default=0) if self._is_stale else self._width
        marked = list(self._marks)[::-1]
        in_rows = shortened(len(rows), [*(r for r, _ in marked), *down.values()], ROWS, self._rows)
        foci = [*(c for _, c in marked[:4]), *across.values()]
        in_columns = shortened(width, foci, self._most_columns, self._columns)
        if in_rows != self._rows or in_columns != self._columns:
            self._rows, self._columns, self._drawn, self._is_stale = in_rows, in_columns, {}, True
        if self._is_stale:
            self._width: int = width
            self._fill(rows)
        self._is_stale = False
        self._draw_pointers()
        self._draw_marks()

    def _grid_of(self, value: Any) -> Grid:
        if self._shapes.has_cells_for_keys(value):
            return Pairs(value, self._shapes.census.fullest[value].keys)
        are_records = all(is_a(part, "dict") for part in contents(value))
        return Records(value) if are_records else Grid(value)

    def _fill(self, rows: Sequence[Sequence[Any]]) -> None:
        names, keys = self._grid.row_keys, self._grid.column_keys
        if keys != self._headings or not self._drawn:
            self._headings = keys
            self._set_line(0, [""] * (2 + len(self._columns)))
            self._set_line(1, ["", "", *(_heading(at, keys) for at in self._columns)])
        for number, at in enumerate(self._rows, 2):
            cells, old = () if at is None else rows[at], self._drawn.get(number)
            is_same = old is not None and len(old) == len(cells) and not names
            if (
                is_same
                and first_difference(old or (), cells, -1) < 0
                and Thing not in map(type, cells)
            ):
                continue
            self._drawn[number] = list(cells)
            texts = [
                GAP if at is None or column is None else _text(cells, column)
                for column in self._columns
            ]
            self._set_line(number, ["", _heading(at, names), *texts])
        for line in self._lines.children[2 + len(self._rows) :]:
            line.set("hidden", "")

    def _set_line(self, number: int, texts: Sequence[str | None]) -> None:
        """None is a place beyond the end of a short row."""
        if number == len(self._lines.children):
            self._lines.add("tr", {})
        line = self._lines.children[number]
        line.set("hidden", None)
        for column in range(len(line.children), len(texts)):
            line.add("th" if min(number, column) == 1 != max(number, column) else "td", {})
        for column, cell in enumerate(line.children):
            text = texts[column] if column < len(texts) else None
            cell.set("hidden", "" if text is None else None)
            if number and column:
                cell.set(TEXT, text)

    def _draw_pointers(self) -> None:
        labels: dict[Element, str] = dict.fromkeys(self._labelled, "")
        lines = self._lines.children
        for axis, window in enumerate((self._rows, self._columns)):
            for name, at in self._pointers[axis].items():
                if at in window:
                    slot = window.index(at) + 2
                    cell = lines[0].children[slot] if axis else lines[slot].children[0]
                    short = name if len(name) <= LONG_NAME else GAP + name[1 - LONG_NAME :]
                    labels[cell] = f"{labels.get(cell, '')} {short}".strip()
        for cell, text in labels.items():
            cell.set(TEXT, text)
        if self._pointers[1]:
            self._fit_names(lines[0].children, labels)
        self._labelled = [cell for cell, text in labels.items() if text]

    def _fit_names(self, cells: list[Element], labels: dict[Element, str]) -> None:
        """One that is wider than its column spreads away from any name beside it."""
        names = ["", *(labels.get(cell, "") for cell in cells), ""]
        width = max(3, self._letters + 1)
        for slot, cell in enumerate(cells):
            before, name, after = names[slot : slot + 3]
            spare = len(name) - width
            shift = min(slot * width, 0 if before else spare if after else spare / 2)
            if name:
                cell.set("style", f"text-indent:{-shift}ch" if shift > 0 else None)

    def _draw_marks(self) -> None:
        tones: dict[Element, str | None] = dict.fromkeys(self._lit)
        for (row, column), tone in self._marks.items():
            if row in self._rows and column in self._columns:
                line = self._lines.children[self._rows.index(row) + 2]
                tones[line.children[self._columns.index(column) + 2]] = f"t-{tone}"
        for cell, look in tones.items():
            cell.set("class", look)
        self._lit, self._marks = [cell for cell, look in tones.items() if look], {}
        if self._lit:
            self.panel._scene.fading[self.panel] = None


def _text(cells: Sequence[Any], column: int) -> str | None:
    if column >= len(cells):
        return None
    return cells[column] if type(cells) is str else _entry(cells[column])


def _entry(value: Any) -> str:
    """A short list of letters, such as a row of one board among several, is run together."""
    if value is BLANK or (type(value) is str and value == " "):
        return ""
    items = value.items if is_a(value, "list") else ()
    if 0 < len(items) <= SHORT_LIST and all(type(i) is str and len(i.strip()) == 1 for i in items):
        return f"[{''.join(items)}]"
    return in_cell(value)


def _heading(at: int | None, keys: list[Any] | None) -> str:
    return GAP if at is None else in_cell(keys[at]) if keys and at < len(keys) else f"{at:d}"
