"""Trees that are kept in a list or a dict: a heap, or each member's parent."""

from typing import Any

from ...panels.tree import Tree
from ..events import Call
from ..shapes import Shapes
from ..survey import Found, Survey
from ..wording import in_cell
from .view import DiagramView, Frame

LIMIT = 31


class LevelsView(DiagramView):
    """A node is a position in the container."""

    panel: Tree

    def __init__(self, found: Found, shape: str, shapes: Shapes) -> None:
        keys, items = shapes.census.fullest[found.value]
        roots = [at for at, item in enumerate(items) if item == at or item == -1]
        is_in_range = all(type(item) is int and -1 <= item < len(items) for item in items)
        self._is_forest = bool(keys) or bool(
            roots and is_in_range and not shapes.is_heap(found.value)
        )
        self._first = shapes.census.first_of_heap or 0
        self._below: dict[int, list[Any]] = {}
        self._beyond = range(0)  # The places that a heap sort has finished with,
        self._sorter: Call | None = None  # and the call for which that holds.
        super().__init__(Tree(self._children, self._text, limit=LIMIT), shape, shapes)

    def draw(self, survey: Survey) -> None:
        keys, items = self.found.value.keys, self.found.value.items
        roots = [self._first] if len(items) > self._first else []
        if self._is_forest:
            places = {key: at for at, key in enumerate(keys or range(len(items)))}
            self._below = {at: [] for at in range(len(items))}
            roots = [at for at, item in enumerate(items) if places.get(item, at) == at]
            for at, item in enumerate(items):
                if places.get(item, at) != at:
                    self._below[places[item]].append(at)
        self.panel.show(*roots, *self._below)
        self.panel._arrange()
        self._describe(self.panel._content())

    def mark(self, container: Any, position: int, tone: str) -> None:
        if container is self.found.value:
            self.panel.highlight(position, tone)

    def point(self, frames: list[Frame]) -> None:
        value, targets = self.found.value, {}
        members = value.keys or range(len(value.items))
        for frame in frames:
            for container, name, index in frame.pointers:
                if container is value and index in members:
                    targets[name] = members.index(index)
            if targets:
                break
        self._point(targets)
        if not self._is_forest:
            self._dim(self._beyond_heap(frames))

    def _beyond_heap(self, frames: list[Frame]) -> range:
        value = self.found.value
        for call, pointers, scope in frames:
            end = scope.heap_end and call.variables.get(scope.heap_end.name)
            if scope.heap_end and type(end) is int and any(p.container is value for p in pointers):
                self._sorter = call.caller
                return range(max(0, end + scope.heap_end.is_inclusive), len(value.items))
        return self._beyond if any(frame.call is self._sorter for frame in frames) else range(0)

    def _dim(self, beyond: range) -> None:
        if beyond != self._beyond:
            self.panel.paint([at for at in self._beyond if at not in beyond], "plain")
            self.panel.paint([at for at in beyond if at not in self._beyond], "muted")
            self._beyond = beyond

    def _children(self, at: int) -> list[Any]:
        if self._is_forest:
            return self._below[at]
        items = self.found.value.items
        pair = 2 * at + 1 - self._first, 2 * at + 2 - self._first
        return [
            child if child < len(items) and items[child] is not None else None for child in pair
        ]

    def _text(self, at: int) -> str:
        value = self.found.value
        if not self._is_forest:
            return in_cell(value.items[at], 14)
        return in_cell(value.keys[at] if value.keys else at)
