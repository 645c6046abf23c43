"""Graphs: of neighbours in a dict or a list, or of objects that link to each other."""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import Any

from ...catalogue import counted, say
from ...panels.network import MAX_VERTICES, Network
from ..families import Family
from ..shapes import Arc, Shapes
from ..survey import Found, Survey
from ..values import Thing
from ..wording import in_cell, in_note
from .extras import Extras
from .nodes import Members, node_text
from .view import DiagramView, Frame


class GraphView(DiagramView):
    """It also shades the members of a set of vertices, and notes the numbers of a dict of them."""

    panel: Network

    def __init__(self, family: Family | None, shapes: Shapes) -> None:
        self._family = family
        super().__init__(Network(label=self._text, zoom=1), "graph", shapes)
        self._extras = family and Extras(family, shapes.census, self.panel)
        self._subject: Any = None
        self._survey: Survey | None = None
        self._vertices: dict[Any, None] = {}
        self._labels: list[str] = []
        self._arcs: list[Arc] = []
        self._shaded: Found | None = None
        self._noted: Found | None = None

    def shows_any(self, touched: Collection[Thing], survey: Survey) -> bool:
        shown = [each.value for each in (self.found, self._shaded, self._noted) if each]
        members = self._family.members if self._family else ()
        return survey is not self._survey or any(t in shown or t in members for t in touched)

    def draw(self, survey: Survey) -> None:
        self._survey = survey
        if self._subject is not self.found.value:
            self._subject = self.found.value
            self._lay_out()
            self._labels = [""]  # So that it is shown again, as it is now.
        vertices, arcs = self._graph(survey)
        labels = list(map(self._text, vertices))
        if (arcs, labels) != (self._arcs, self._labels) or not self._vertices.keys() >= {*vertices}:
            self._labels = labels
            self._show(vertices, arcs)
        self._describe(
            self.panel._content() if len(arcs) < 40 else counted("trace.edges", len(arcs)),
            self._annotate(survey),
        )

    def mark(self, container: Any, position: int, tone: str) -> None:
        if container is self.found.value and position < len(container.items):
            vertex = container.keys[position] if container.keys else position
            if vertex in self._vertices and tone == "current":
                self.panel.highlight([vertex], tone)
        if (
            self._family
            and tone == "current"
            and type(container) is Thing
            and container in self._vertices
        ):
            self.panel.highlight([container], tone)
        for arc in self._arcs:
            if arc.holder is container and arc.position == position:
                self.panel.highlight([(arc.tail, arc.head)], tone)

    def point(self, frames: list[Frame]) -> None:
        targets: dict[str, Any] = {}
        for call, _, scope in frames:
            for name, value in call.variables.items():
                # Any number could be a vertex by chance.
                is_meant = name in scope.looked_up or type(value) not in (int, float, bool)
                if is_meant and value is not None and value in self._vertices:
                    targets.setdefault(name, value)
            if targets and call.variables.get("self") not in self._vertices:
                break
        self._point(targets)

    def fullness(self) -> int:
        return 3 * len(self._vertices)

    def _lay_out(self) -> None:
        """Once, for the graph at its fullest, so that it stays still as it is built."""
        if self._family:
            vertices: Sequence[Any] = list(self._family.members)
            arcs = [
                Arc(node, end, None, None, 0)
                for node in vertices
                for field in self._family.forward
                for end in self._ends(node, field)
            ]
        else:
            vertices = self._shapes.vertices_of(self.found.value)
            arcs = self._shapes.arcs_of(self.found.value, fullest=True)
        pairs = {arc[:2] for arc in arcs}
        self.panel._directed = None if all(pair[::-1] in pairs for pair in pairs) else True
        if not self._family and self._shapes.is_undirected(self.found.value):
            self.panel._directed = False
        self._show(vertices, arcs)

    def _ends(self, node: Thing, field: Any) -> list[Thing]:
        assert self._family
        census = self._shapes.census
        held = dict(zip(*census.fullest[node], strict=True)).get(field)
        entries = (
            [*census.fullest[held].keys, *census.items_of(held)] if type(held) is Thing else []
        )
        return self._family.nodes_among(entries, node)

    def _graph(self, survey: Survey) -> tuple[Sequence[Any], list[Arc]]:
        if not self._family:
            graph = self.found.value
            return self._shapes.vertices_of(graph, fullest=False), self._shapes.arcs_of(graph)
        links = Members(self._family, survey.kin[self._family]).links
        return list(links), [
            Arc(node, *out) for node, outs in links.items() for out in outs if out.node in links
        ]

    def _show(self, vertices: Sequence[Any], arcs: list[Arc]) -> None:
        ends = [*vertices, *(end for arc in arcs for end in arc[:2])]
        self._vertices = dict.fromkeys(list(dict.fromkeys(ends))[:MAX_VERTICES])
        self._arcs = [a for a in arcs if a.tail in self._vertices and a.head in self._vertices]
        neighbours: dict[Any, dict[Any, Any]] = {vertex: {} for vertex in self._vertices}
        for tail, head, weight, *_ in self._arcs:
            neighbours[tail][head] = None if weight is None else in_cell(weight)
        self.panel.show(neighbours)

    def _annotate(self, survey: Survey) -> str:
        """Returns the words that explain it."""
        if self._extras and self._family and self._family.extras:
            self._extras.draw(self._vertices)
            return self._extras.legend
        others = list(filter(self._is_kept_up, survey.found.values()))
        self._shaded = next(filter(self._is_set_of_vertices, others), None)
        self._noted = next(filter(self._is_number_for_vertices, others), None)
        shaded = _members(self._shaded.value) if self._shaded else ()
        numbers = self._noted.value if self._noted else None
        for vertex in self._vertices:
            number = numbers.get(vertex) if numbers else None
            tone, note = (
                "green" if vertex in shaded else "plain",
                "" if number is None else in_note(number),
            )
            if self.panel._tones.get(vertex, "plain") != tone:
                self.panel.paint([vertex], tone)
            if self.panel._notes.get((vertex, "blue"), "") != note:
                self.panel.note(vertex, note, "blue")
        words = say("trace.shaded", name=self._shaded.names[0]) if self._shaded else ""
        return words + (say("trace.beside", names=self._noted.names[0]) if self._noted else "")

    def _is_kept_up(self, found: Found) -> bool:
        """A vertex's neighbours, or a set made in passing, say nothing of the graph as a whole."""
        census, value = self._shapes.census, found.value
        if type(value) is not Thing or found is self.found:
            return False
        return value in census.changed and self.found.value not in census.holders.get(value, ())

    def _is_set_of_vertices(self, found: Found) -> bool:
        """A set, a list that is searched like one, or a flag for each vertex."""
        keys, items = self._shapes.census.fullest[found.value]
        if _are_flags(items) and found.value.kind in ("list", "dict"):
            return self._vertices.keys() >= {*(keys or range(len(items)))}
        is_searched = found.value.kind == "list" and found.field in self._shapes.searched
        is_set = found.value.kind == "set" or is_searched
        return is_set and bool(items) and self._vertices.keys() >= {*items}

    def _is_number_for_vertices(self, found: Found) -> bool:
        keys, items = self._shapes.census.fullest[found.value]
        are_numbers = all(type(item) in (int, float) for item in items)
        are_parents = self._vertices.keys() >= {*items}
        is_by_vertex = bool(keys) and self._vertices.keys() >= {*keys}
        return found.value.kind == "dict" and is_by_vertex and are_numbers and not are_parents

    def _text(self, vertex: Any) -> str:
        if self._family:
            return node_text(self._family, vertex)
        return vertex if type(vertex) is str else in_cell(vertex, 12)


def _are_flags(items: list[Any]) -> bool:
    return bool(items) and all(type(item) is bool for item in items)


def _members(thing: Thing) -> set[Any]:
    if thing.kind == "set" or not _are_flags(thing.items):
        return {*thing.items}
    return {*compress(thing.keys or range(len(thing.items)), thing.items)}
