"""Choosing the kind of picture for each value."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .census import Census, Content
from .events import Recording
from .families import Family, families_in
from .values import ATOMS, Thing, axes_of, contents, is_a, is_cell

MAX_VERTICES = 60
MAX_FIELDS = 8  # Of dicts that are the rows of a table.


class Arc(NamedTuple):
    """An edge of a graph, which stands at `position` in `holder`."""

    tail: Any
    head: Any
    weight: Any
    holder: Any
    position: int


class Shapes:
    """`wishes` are the author's, by a variable's name."""

    def __init__(
        self, recording: Recording, wishes: Mapping[str, str], watched: Iterable[str]
    ) -> None:
        self.census = Census(recording)
        self.families: dict[Thing, Family] = families_in(self.census)
        self.granted: set[str] = set()  # The wishes that some value has suited.
        self.wishes = wishes
        scopes = recording.source.scopes.values()
        self._walked = {*watched, *wishes, *(name for scope in scopes for name in scope.walked)}
        self._walked_twice = {name for scope in scopes for name in scope.walked_twice}
        self._rows_walked = {name for scope in scopes for name in scope.rows_walked}
        self._rooted = {name for scope in scopes for name in scope.rooted}
        self._aliases = _aliases(recording, self.census)
        self.searched = {name for scope in scopes for name in scope.searched}
        # Any list may be in a heap's order by chance.
        indexed = {name for scope in scopes for name in scope.indexed}
        by_hand = {
            each for each in self.census.heap_like if self._aliases.get(each, set()) & indexed
        }
        self._heaps = by_hand | _given_to_heapq(recording, self._aliases)
        for node, family in self.families.items():
            self._grant_family(family, self._aliases.get(node, set()))
        self._chosen: dict[Thing, Sequence[str]] = {}

    def of(self, value: Any, name: str) -> Sequence[str]:
        """Its pictures, where a variable or a field of this name holds it."""
        if type(value) is not Thing:
            is_row = isinstance(value, str | tuple) and len(value) > 0 and name in self._walked
            return self._choose(value, {name}) if is_row else ()
        if value not in self._chosen:
            self._chosen[value] = self._choose(value, self._aliases.get(value, set()) | {name})
        return self._chosen[value]

    def is_heap(self, thing: Thing) -> bool:
        return thing in self._heaps

    def is_undirected(self, graph: Thing) -> bool:
        """A list of edges does not say, so its author must."""
        wishes = map(self.wishes.get, self._aliases.get(graph, ()))
        return self._is_edge_list(graph) and "digraph" not in wishes

    def head_of(self, value: Any) -> Thing | None:
        """A chain's node: this, or else the one that a list object calls its head."""
        if type(value) is not Thing or not self.families:
            return None
        fields = zip(value.keys, value.items, strict=True) if value.kind == "object" else ()
        nodes = {n: v for n, v in fields if type(v) is Thing and v in self.families}
        first = next((v for n, v in nodes.items() if "tail" not in str(n)), None)
        head = value if value in self.families else first
        return head if head and self.families[head].shape == "chain" else None

    def has_cells_for_keys(self, value: Any) -> bool:
        keys = self.census.fullest[value].keys if is_a(value, "dict") else ()
        return bool(keys) and all(map(is_cell, keys))

    def is_text_drawn(self, name: str) -> bool:
        return name in self._walked

    def _grant_family(self, family: Family, names: set[str]) -> None:
        """Nodes are drawn together, so a wish for one is a wish for all."""
        for name in sorted(names & self.wishes.keys()):
            if self.wishes[name] in (family.shape, "tree", "graph"):
                family.shape = self.wishes[name]
                self.granted.add(name)

    def _choose(self, value: Any, names: set[str]) -> Sequence[str]:
        for name in sorted(names & self.wishes.keys()):
            if self._suits(value, self.wishes[name]):
                self.granted.add(name)
                return (self.wishes[name].removeprefix("di"),)
        if is_a(value, "object"):
            # One that a box of its container shows whole needs no picture besides.
            fields, holders = self.census.fullest[value].items, self.census.holders.get(value, ())
            is_tag = len(fields) == 1 and type(fields[0]) in ATOMS
            return () if is_tag and any(each.kind != "object" for each in holders) else ("object",)
        if is_a(value, "set"):
            return ("set",)
        if type(value) is str:
            return ("array",)
        if is_a(value, "dict"):
            if self._is_square(value):
                return ("table",)
            if self._is_graph(value):
                return ("graph",)
            is_table = self._is_filled_grid(value) or self._holds_records(value)
            return ("table",) if is_table else ("mapping",)
        items = self.census.items_of(value)
        if names & self._rows_walked and self._is_graph(value):
            return ("graph",)
        if type(value) is Thing and (self.is_heap(value) or self._is_forest(value, names)):
            return ("tree", "array")
        is_grid = names & self._walked_twice and all(isinstance(row, str | tuple) for row in items)
        is_nested = all(row is None or is_a(row, "list") for row in items) and any(items)
        is_table = is_nested or (is_grid and _are_rows(items)) or self._holds_records(value)
        return ("table",) if is_table else ("array",)

    def _holds_records(self, value: Any) -> bool:
        """Whether it holds several dicts, most of them with the same few names for keys."""
        rows = self.census.items_of(value)
        dicts = [row for row in rows if is_a(row, "dict") and row not in self.families]
        forms = Counter(frozenset(self.census.fullest[row].keys) for row in dicts)
        if len(dicts) < max(2, len(rows)):
            return False
        ((usual, count),), keys = forms.most_common(1), frozenset().union(*forms)
        are_names = len(keys) <= MAX_FIELDS and all(type(key) is str for key in keys)
        return are_names and len(usual) > 1 and 2 * count > len(rows)

    def _is_filled_grid(self, thing: Thing) -> bool:
        keys = self.census.fullest[thing].keys
        down, across = map(len, axes_of(keys))
        is_wide = self.has_cells_for_keys(thing) and min(down, across) > 2
        return is_wide and 2 * len(keys) >= down * across

    def _is_forest(self, thing: Thing, names: set[str]) -> bool:
        """Whether it holds each member's parent, going by a test such as `parent[x] != x`."""
        items = self.census.items_of(thing)
        is_closed = all(type(item) is int and 0 <= item < len(items) for item in items)
        return bool(names & self._rooted and items) and is_closed and thing in self.census.changed

    def _suits(self, value: Any, shape: str) -> bool:
        items, is_row = self.census.items_of(value), is_a(value, "list") or type(value) is not Thing
        suits = {
            "array": is_row or is_a(value, "set"),
            "bars": is_row and all(type(item) in (int, float) for item in items),
            "set": is_a(value, "set", "list"),
            "mapping": is_a(value, "dict"),
            "object": is_a(value, "dict", "object"),
            "table": self.has_cells_for_keys(value) or (bool(items) and all(map(_is_row, items))),
            "tree": is_a(value, "list", "dict"),
            "graph": is_a(value, "list", "dict") and all(map(_is_container, items)),
        }
        return suits.get(shape.removeprefix("di"), False)

    def _is_square(self, thing: Thing) -> bool:
        """Whether a dict of dicts has a value for every pair of its keys."""
        keys, rows = self.census.fullest[thing]
        return len(keys) > 1 and all(
            is_a(r, "dict") and self.census.fullest[r].keys == keys for r in rows
        )

    def _is_graph(self, value: Any) -> bool:
        if type(value) is not Thing:
            return False
        vertices, rows = self.vertices_of(value), self.census.items_of(value)
        if not (1 < len(rows) <= MAX_VERTICES and all(map(_is_container, rows))):
            return False
        arcs = self.arcs_of(value, fullest=True)
        heads, kinds = {arc.head for arc in arcs if arc.head != arc.tail}, {*map(type, vertices)}
        known = heads & {*vertices}
        if value.kind == "list":  # Else it may be a matrix, or buckets of numbers.
            pairs = {(arc.tail, arc.head) for arc in arcs}
            return bool(heads) and heads == known and len(pairs) == len(arcs)
        is_alike = kinds.issuperset(map(type, heads)) and len(heads) <= MAX_VERTICES
        return bool(known) and is_alike and 3 * len(known) >= len(heads)

    def vertices_of(self, graph: Thing, *, fullest: bool = True) -> Sequence[Any]:
        keys, rows = self._content(graph, fullest)
        return (
            keys if graph.kind == "dict" else () if self._is_edge_list(graph) else range(len(rows))
        )

    def arcs_of(self, graph: Thing, *, fullest: bool = False) -> list[Arc]:
        """From lists of neighbours, from a matrix, or from a list of edges."""
        rows = self._content(graph, fullest).items
        if self._is_edge_list(graph):
            edges = [[*self._content(row, fullest).items, None] for row in rows]
            return [Arc(e[0], e[1], e[2], graph, at) for at, e in enumerate(edges) if len(e) > 2]
        known, arcs = {*self.vertices_of(graph)}, []
        is_matrix = self._is_matrix(graph)
        for tail, row in zip(self.vertices_of(graph, fullest=fullest), rows, strict=True):
            keys, entries = self._content(row, fullest)
            for at, entry in enumerate(entries):
                if is_matrix:
                    if entry and entry != float("inf"):
                        arcs.append(Arc(tail, at, None if entry == 1 else entry, row, at))
                    continue
                head, weight = (keys[at], entry) if keys else _neighbour(entry, known)
                arcs.append(Arc(tail, head, self._weight(weight, fullest), row, at))
        return arcs

    def _weight(self, value: Any, fullest: bool) -> Any:
        """An object that stands for an edge gives its one number."""
        if is_a(value, "object"):
            numbers = [n for n in self._content(value, fullest).items if type(n) in (int, float)]
            return numbers[0] if len(numbers) == 1 else None
        return value if type(value) in ATOMS else None

    def _is_wished_graph(self, graph: Thing) -> bool:
        names = self._aliases.get(graph, set())
        return graph.kind == "list" and any(
            self.wishes.get(name, "").endswith("graph") for name in names
        )

    def _is_matrix(self, graph: Thing) -> bool:
        rows = list(map(self.census.items_of, self.census.items_of(graph)))
        return (
            self._is_wished_graph(graph)
            and all(
                len(row) == len(rows) and all(type(n) in (int, float, bool) for n in row)
                for row in rows
            )
            and all(is_a(row, "list") for row in self.census.items_of(graph))
        )

    def _is_edge_list(self, graph: Thing) -> bool:
        rows = self.census.items_of(graph)
        return self._is_wished_graph(graph) and all(isinstance(row, tuple) for row in rows)

    def _content(self, value: Any, fullest: bool) -> Content:
        if type(value) is not Thing:
            return Content([], [*contents(value)])
        return self.census.fullest[value] if fullest else Content(value.keys, value.items)


def _aliases(recording: Recording, census: Census) -> dict[Thing, set[str]]:
    """Every variable and field that ever holds each Thing."""
    names: dict[Thing, set[str]] = {}
    for event in recording.events:
        for _, name, value in event.bindings:
            if type(value) is Thing:
                names.setdefault(value, set()).add(name)
    for (_, field), values in census.held.items():
        for value in values:
            if type(value) is Thing:
                names.setdefault(value, set()).add(field)
    return names


def _given_to_heapq(recording: Recording, aliases: dict[Thing, set[str]]) -> set[Thing]:
    """A function's own variable says nothing of another's by the same name."""
    named = {(line, name) for line, scope in recording.scopes_run().items() for name in scope.heaps}
    if not named:
        return set()
    own = {
        (call.function, name, value)
        for event in recording.events
        for call, name, value in event.bindings
        if type(value) is Thing and (call.function, name) in named
    }
    outer = {name for _, name in named - {each[:2] for each in own}}  # Fields and globals.
    return {each[2] for each in own} | {thing for thing, names in aliases.items() if names & outer}


def _neighbour(entry: Any, vertices: set[Any]) -> tuple[Any, Any]:
    """A vertex and a weight, from either alone or from a pair in either order."""
    pair = contents(entry)
    is_cell = type(next(iter(vertices), None)) is tuple and tuple not in map(type, pair)
    if len(pair) != 2 or is_cell or entry in vertices:
        return entry, None
    is_swapped = type(pair[0]) in (int, float) and type(pair[1]) not in (int, float)
    return (pair[1], pair[0]) if is_swapped else (pair[0], pair[1])


def _is_container(value: Any) -> bool:
    return isinstance(value, tuple) or is_a(value, "list", "set", "dict")


def _is_row(value: Any) -> bool:
    return type(value) is str or value is None or _is_container(value)


def _are_rows(items: list[Any]) -> bool:
    """Whether strings or tuples make a grid, and are not just words or pairs."""
    return len(items) > 1 and len({len(row) for row in items}) == 1 and len(items[0]) > 2
