"""Lists, strings, sets, dicts and objects, each as a row or a column of boxes."""

from collections.abc import Collection
from typing import Any

from ...catalogue import counted, say
from ...panels.array import Array
from ..reading import position
from ..shapes import Shapes
from ..survey import Found, Survey
from ..values import ATOMS, Opaque, Thing, is_a
from ..wording import in_cell, text_of
from .nodes import node_text
from .view import DiagramView, Frame

LONG_TEXT, WIDE_ROW = 9, 48  # Letters in a box, and in all, beyond which boxes stand in a column.
MANY_FLAGS = 9  # Beyond these, True and False are T and F.
DESCRIBED = 160


class RowView(DiagramView):
    panel: Array

    def __init__(self, found: Found, shape: str, shapes: Shapes) -> None:
        value = found.value
        self._is_keyed, self._is_set = is_a(value, "dict", "object"), shape == "set"
        upright = shape == "object" or (shape != "bars" and _is_wordy(value, shapes))
        panel = Array(label=self._text, upright=upright, bars=shape == "bars")
        super().__init__(panel, shape, shapes)
        panel._heading_of = str if shape == "object" else lambda key: f"{in_cell(key)}:"
        panel._look = "round" if self._is_set else "square"
        self._is_terse = len(shapes.census.items_of(value)) > MANY_FLAGS
        self._is_object = shape == "object"
        self._order: list[int] = []  # For a set: the position behind each box.
        self._names: dict[int, Found] = {}

    def draw(self, survey: Survey) -> None:
        value, self._names = self.found.value, survey.found
        items = value.items if type(value) is Thing else value
        if self._is_object:
            keys = value.keys
            self.panel.show(items, keys)
            fields = (f"{key}={text_of(item, 30)}" for key, item in zip(keys, items, strict=True))
            self._describe(f"{value.name}({', '.join(fields)})", f": {value.name}")
            if issubclass(value.cls, type):
                self.panel.title = say("trace.class", name=value.name)
            return
        if self._is_set:
            self._order = _in_order(items)
            self.panel.show([items[at] for at in self._order], ())
        elif not self._is_keyed and (places := self._rewritten_places()):
            self.panel._become(items.copy(), [(at, at + 1, at + 1) for at in places], None)
        else:
            self.panel.show(items, value.keys if self._is_keyed else None)
        is_long = len(items) > DESCRIBED // 3
        self._describe(counted("trace.items", len(items)) if is_long else text_of(value, DESCRIBED))

    def _rewritten_places(self) -> list[int]:
        """If nothing else has changed: a long list need not be compared again."""
        changes = self.changes or []
        if all(
            c.owner is self.found.value and len(c.added) == len(c.removed) == 1 for c in changes
        ):
            return sorted({change.start for change in changes})
        return []

    def mark(self, container: Any, position: int, tone: str) -> None:
        if container is self.found.value:
            if self._is_set:
                position = self._order.index(position) if position in self._order else -1
            if 0 <= position < len(self.panel._values):
                self.panel.highlight(position, tone)

    def point(self, frames: list[Frame]) -> None:
        value, targets = self.found.value, {}
        for frame in () if self._is_set or self._is_object else frames:
            for container, name, index in frame.pointers:
                if container is value:
                    at = position(value, index) if self._is_keyed else index
                    if type(at) is int and -1 <= at <= len(self.panel._values):
                        targets[name] = at
            if targets:
                break
        self._point(targets)

    def shows_any(self, touched: Collection[Thing], survey: Survey) -> bool:
        has_new_names = self._is_object and self._names is not survey.found
        return has_new_names or super().shows_any(touched, survey)

    def _text(self, item: Any) -> str:
        if type(self.found.value) is str:
            return "␣" if item == " " else item if item.isprintable() else repr(item)[1:-1]
        if not self._is_object:
            if type(item) is bool and self._is_terse:
                return str(item)[0]
            item = self._shapes.head_of(item) or item
            is_node = type(item) is Thing and item in self._shapes.families
            return f"→{node_text(self._shapes.families[item], item)}" if is_node else in_cell(item)
        if type(item) is float:
            return in_cell(item)
        found = self._names.get(id(item)) if type(item) is Thing else None
        return f"→ {found.names[0]}" if found else text_of(item, 24)


def is_only_a_wrapper(found: Found, survey: Survey, shapes: Shapes) -> bool:
    """Whether each of an object's fields, if it has any, is drawn elsewhere under its name."""

    def is_elsewhere(item: Any) -> bool:
        inner = survey.found.get(id(item))
        is_own = inner is not None and inner.owner is found.value and item.kind != "object"
        return is_own or item in shapes.families

    return all(type(item) is Thing and is_elsewhere(item) for item in found.value.items)


def _is_wordy(value: Any, shapes: Shapes) -> bool:
    keys = shapes.census.fullest[value].keys if type(value) is Thing else []
    items = shapes.census.items_of(value)[:200]
    if any(is_a(item, "list", "set", "dict") or type(item) is Opaque for item in items):
        return True
    is_flat = ATOMS.issuperset(map(type, items))
    longest = max((len(in_cell(each)) for each in [*keys[:200], *items]), default=0)
    return longest > (LONG_TEXT if is_flat else 6) and longest * len(items) > WIDE_ROW


def _in_order(items: list[Any]) -> list[int]:
    """A set has no order, so its members keep their places best if they are sorted."""
    try:
        return sorted(range(len(items)), key=items.__getitem__)
    except TypeError:
        return sorted(range(len(items)), key=lambda at: in_cell(items[at]))
