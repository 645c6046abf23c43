"""Keeping a panel for each structure in sight, and telling each what a step has done."""

import ast
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ..core.scene import Element, Scene
from .events import UNSET, Call, Change, Rebinding, Recording
from .families import Family
from .reading import UNKNOWN, Place, Reading
from .shapes import Shapes
from .survey import Filter, Found, Survey
from .values import ATOMS, Thing, contents, is_a
from .views.graph import GraphView
from .views.levels import LevelsView
from .views.nodes import NodesView
from .views.row import RowView, is_only_a_wrapper
from .views.table import TableView
from .views.view import CHANGED, READ, Frame, Pointer, View

POINTING_CALLS = 3  # A helper's caller keeps its pointers, unless the helper has its own.
MAX_MARKS = 40
MAIN_FIRST = 10**6
RANKS = {"chain": 2, "tree": 2, "graph": 2, "table": 1}
WIDTH, GAP = 520, 12  # For guessing how the pictures will share their rows.

Subject = tuple[int, str]  # A value's id, and a shape.


class Walk(NamedTuple):
    """How far a `for` loop has got through a list, a tuple or a string."""

    container: Any
    position: int
    lines: range

    def is_at(self, value: Any) -> bool:
        items = self.container if type(self.container) is str else contents(self.container)
        return (
            not is_a(self.container, "dict")
            and self.position < len(items)
            and items[self.position] == value
        )


class Board:
    def __init__(self, recording: Recording, shapes: Shapes, wanted: Filter, area: Element) -> None:
        self._recording, self._shapes, self._wanted, self._area = recording, shapes, wanted, area
        self._places: dict[Hashable, list[View]] = {}
        self._views: dict[Subject, View] = {}
        self._call: Call | None = None
        self._frames: list[Frame] = []
        self.lines: dict[Call, int] = {}  # The statement that each call is in.
        self._last_walks: dict[str, Walk] = {}
        self._order: dict[View, int] = {}
        self.survey: Survey
        self.walks: dict[Call, dict[str, Walk]] = {}  # By the name of a loop's variable.
        self.in_sight: tuple[View, ...] = ()
        # An object's pointers into its own containers, as in a ring buffer, hold in any method.
        self._field_pointers: dict[str, set[str]] = {}
        for scope in recording.source.scopes.values():
            for container, pointers, _ in scope.indexings.values():
                if isinstance(container, ast.Attribute):
                    fields = {n for n, node in pointers.items() if isinstance(node, ast.Attribute)}
                    self._field_pointers.setdefault(container.attr, set()).update(fields)

    def show(
        self, call: Call, rebindings: list[Rebinding], changes: list[Change], read: list[Place]
    ) -> None:
        walks = self.walks.get(call, {})
        has_walked, self._last_walks = walks != self._last_walks, walks
        fresh: Iterable[View] = ()
        is_moved = call is not self._call or self._may_alter_sight(rebindings, changes)
        if is_moved:
            self.survey = Survey(call, self._shapes, self._wanted)
            fresh = self._assign()
        touched = self._touched(changes)
        is_pointed = is_moved or rebindings or changes or has_walked
        if is_pointed:
            self._find_pointers(call)
        self._call = call
        changed = _changed_places(changes)
        for view in self.in_sight:
            if (is_moved or changes) and (view in fresh or view.shows_any(touched, self.survey)):
                view.changes = None if view in fresh else changes
                view.draw(self.survey)
            if is_pointed:
                view.point(self._frames)
            for tone, places in ((READ, read), (CHANGED, changed)):
                for container, position in places:
                    view.mark(container, position, tone)

    def mark(self, place: Place, tone: str) -> None:
        for view in self.in_sight:
            view.mark(*place, tone)

    def name_of(self, thing: Thing) -> str:
        found = self.survey.found.get(id(thing))
        return [name for name in found.names if "[" not in name][-1] if found else ""

    @staticmethod
    def height_of(views: Iterable[View]) -> float:
        total = row_height = used = 0.0
        for width, height in (view.size() for view in views):
            if used and used + width > WIDTH:
                total, row_height, used = total + row_height + GAP, 0, 0
            row_height, used = max(row_height, height), used + width + 2 * GAP
        return total + row_height

    def _may_alter_sight(self, rebindings: list[Rebinding], changes: list[Change]) -> bool:
        for _, name, old, new in rebindings:
            if type(new) not in ATOMS or (type(old) not in ATOMS and old is not UNSET):
                return True
            if str in (type(old), type(new)) and self._shapes.is_text_drawn(name):
                return True
        return any(
            change.owner in self._shapes.census.nesting
            or (change.owner.kind == "object" and str in map(type, change.added))
            for change in changes
        )

    def _touched(self, changes: list[Change]) -> set[Thing]:
        """What has changed, and what may show that in its own text."""
        holders = self._shapes.census.holders
        touched = level = {change.owner for change in changes}
        for _ in range(3 if changes else 0):
            level = {holder for thing in level for holder in holders.get(thing, ())} - touched
            touched = touched | level
        return touched

    def _assign(self) -> list[View]:
        """Returns the views that now show another value, or the same by other names."""
        subjects: dict[Subject, Found] = {}
        for family, kin in self.survey.kin.items():
            found = subjects[id(family), family.shape] = Found(family, family, None, "")
            found.names = [family.name or next(iter(kin.pointers), "")]
        for found in self.survey.found.values():
            for shape in found.shapes:
                if shape != "object" or not is_only_a_wrapper(found, self.survey, self._shapes):
                    subjects[id(found.value), shape] = found
        old = self._views
        self._views = {subject: old[subject] for subject in subjects if subject in old}
        fresh = []
        for subject, found in subjects.items():
            view = self._views.get(subject)
            if view is None or (view.found.names, view.found.scope) != (found.names, found.scope):
                view = self._views[subject] = view or self._view_for(found, subject[1])
                fresh.append(view)
            view.found = found
        self.in_sight = tuple(sorted(self._views.values(), key=self._order.__getitem__))
        for view in old.values():
            if view not in self.in_sight:
                view.panel._element.set("hidden", "")
        for view in fresh:
            view.panel._element.set("hidden", None)
        return fresh

    def _view_for(self, found: Found, shape: str) -> View:
        """One that its place has used before, if that is free."""
        kind = found.value.kind if type(found.value) is Thing else ""
        known = self._places.setdefault((found.place, shape, kind), [])
        for view in known:
            if view not in self._views.values():
                return view
        scene = Scene.current()
        outer, scene.container = scene.container, self._area
        known.append(self._new_view(found, shape))
        scene.container = outer
        # Where not all fit, those at the top are the ones in view.
        rank = RANKS.get(shape, 0)
        self._order[known[-1]] = len(self._order) - MAIN_FIRST * rank
        if rank:
            known[-1].panel._element.attributes["style"] = f"order:{-rank}"
        return known[-1]

    def _new_view(self, found: Found, shape: str) -> View:
        family = found.value if type(found.value) is Family else None
        if shape == "graph":
            return GraphView(family, self._shapes)
        if family:
            return NodesView(family, self._shapes)
        kinds: dict[str, Any] = {"table": TableView, "tree": LevelsView}
        view: View = kinds.get(shape, RowView)(found, shape, self._shapes)
        return view

    def _find_pointers(self, current: Call) -> None:
        calls = [current]
        while calls[-1].caller and len(calls) < POINTING_CALLS:
            calls.append(calls[-1].caller)
        # Only the latest call can have assigned anything.
        known = self._frames[1:] if current is self._call else list(map(self._frame, calls[1:]))
        self._frames = [self._frame(current), *known]
        for found in self.survey.found.values() if self._field_pointers else ():
            for name in sorted(self._field_pointers.get(found.field, ())) if found.owner else ():
                assert found.owner
                self._frames[0].pointers.append(Pointer(found.value, name, found.owner.get(name)))

    def _frame(self, call: Call) -> Frame:
        scope, reading = (
            self._recording.source.scope(call.function),
            Reading(call, self._recording.top),
        )
        pointers, line = [], self.lines.get(call, 0)
        for container, indices, loops in scope.indexings.values() if self.in_sight else ():
            if (value := reading.value(container)) is not UNKNOWN:
                for name, index in indices.items():
                    at, variable = reading.value(index), name.partition("-")[0]
                    is_live = variable not in loops or any(line in each for each in loops[variable])
                    if at is not UNKNOWN and is_live and self._wanted.shows(variable, at):
                        pointers.append(Pointer(value, name, at))
        for name, walk in self.walks.get(call, {}).items():
            if self._wanted.shows(name, None) and walk.is_at(call.variables.get(name)):
                pointers.append(Pointer(walk.container, name, walk.position))
        return Frame(call, pointers, scope)


def _changed_places(changes: list[Change]) -> list[Place]:
    """A set that grows may shuffle its old members, and those have not changed."""
    moved = {(c.owner, id(old)) for c in changes if c.owner.kind == "set" for old in c.removed}
    return [
        Place(change.owner, at)
        for change in changes[:MAX_MARKS]
        if not change.is_keys
        for at, value in enumerate(change.added[:MAX_MARKS], change.start)
        if (change.owner, id(value)) not in moved
    ]
