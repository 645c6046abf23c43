"""Which structures are in sight at a step, and by what names."""

from collections.abc import Collection, Hashable, Iterator
from types import FunctionType
from typing import Any

from ..catalogue import say
from .events import Call
from .families import Family
from .shapes import Shapes
from .values import ATOMS, Opaque, Thing, contents, is_a

OUTER_CALLS, INNER_CALLS = 4, 24  # Those between are passed over.
MAX_DEPTH = 3  # Of fields within fields.
MAX_PICTURES = 16
MAX_BUCKETS = 32


class Found:
    """A value that gets a picture. `owner` is the object whose `field` holds it, if any."""

    def __init__(self, value: Any, place: Hashable, owner: Thing | None, field: str) -> None:
        self.value, self.place, self.owner, self.field = value, place, owner, field
        self.shapes: Collection[str] = ()
        self.names: list[str] = []
        self.scope = ""  # The function whose variable it is, if another picture has that name.


class Kin:
    """The nodes of one family that variables lead to."""

    def __init__(self) -> None:
        self.roots: dict[Thing, None] = {}
        self.pointers: dict[str, Thing] = {}


class Filter:
    def __init__(self, watch: Collection[str], hide: Collection[str], shapes: Shapes) -> None:
        self._watch, self.hidden, self._shapes = watch, {"_", "__class__", *hide}, shapes

    def shows(self, name: str, value: Any) -> bool:
        if name in self.hidden or (self._watch and name not in self._watch):
            return False
        if type(value) is Opaque:
            # A lambda or a function under another name is worth seeing, and a module is not.
            return not value.defined_as or value.defined_as == "<lambda>"
        if is_a(value, "object") and issubclass(value.cls, type):
            return value in self._shapes.census.changed or any(
                item in self._shapes.census.changed for item in value.items
            )
        return not (is_a(value, "object") and value.cls is FunctionType and _is_def(name, value))


def _is_def(name: str, closure: Thing) -> bool:
    """Whether a closure is just a function under its own name, or one that a decorator wraps."""
    return closure.name == name or any(getattr(v, "defined_as", "") == name for v in closure.items)


class Survey:
    def __init__(self, current: Call, shapes: Shapes, wanted: Filter) -> None:
        self.found: dict[int, Found] = {}  # By the value's id.
        self.kin: dict[Family, Kin] = {}
        self._shapes, self._wanted = shapes, wanted
        self._searched: set[Thing] = set()
        self._homes: dict[Found, Call] = {}
        calls = list(callers(current))
        self._current = current
        # A node's own method, such as a getter, leaves its caller's labels in place.
        self._host = next(c for c in reversed(calls) if not (c.depth and self._is_on_node(c)))
        innermost = {call.function: call for call in calls}
        for call in calls:
            # A function that is on the stack many times has pictures for its latest call alone.
            is_drawn, is_named = innermost[call.function] is call, call is current or not call.depth
            for name, value in call.variables.items():
                is_plain = type(value) in ATOMS and type(value) is not str
                if not is_plain and wanted.shows(name, value):
                    if is_drawn:
                        self._visit(value, [name], call, is_named, None)
                    else:
                        self._search(value)
        for found in self.found.values():
            self._add_row_names(found)
        names = [name for found in self.found.values() for name in found.names]
        for found, call in self._homes.items():
            if call is not current and names.count(found.names[0]) > 1:
                found.scope = call.name or say("trace.top")

    def _is_on_node(self, call: Call) -> bool:
        subject = call.variables.get("self")
        return type(subject) is Thing and subject in self._shapes.families

    def _visit(
        self, value: Any, path: list[str], call: Call, is_named: bool, owner: Thing | None
    ) -> None:
        name = ".".join(path)
        if type(value) is Thing and (family := self._shapes.families.get(value)):
            self._search(value)
            is_shadowed = call is not self._current and name in self._current.variables
            if owner or ((is_named or call is self._host) and not is_shadowed):
                self.kin[family].pointers[name] = value
            return
        if found := self.found.get(id(value)):
            # Equal strings may be one object by chance.
            is_alias = type(value) is not str or self._shapes.is_text_drawn(path[-1])
            if name not in found.names and is_alias and (is_named or owner):
                found.names.append(name)
            return
        shapes = self._shapes.of(value, path[-1])
        if shapes and len(self.found) < MAX_PICTURES:
            found = self.found[id(value)] = Found(value, (call.function, name), owner, path[-1])
            found.shapes, found.names = shapes, [name]
            self._homes[found] = call
        if is_a(value, "object") and len(path) <= MAX_DEPTH:
            for field, item in zip(value.keys, value.items, strict=True):
                if field not in self._wanted.hidden and type(item) is not Opaque:
                    self._visit(item, [*path, str(field)], call, is_named, value)
        else:
            self._search(value)
            self._label_heads(value, path[-1])

    def _label_heads(self, value: Any, name: str) -> None:
        """In a hash table, each chain is labelled with its bucket."""
        if is_a(value, "list") and len(value.items) <= MAX_BUCKETS:
            for at, item in enumerate(value.items):
                head = self._shapes.head_of(item)
                if head and (head is not item or None in value.items):
                    self.kin[self._shapes.families[head]].pointers[f"{name}[{at}]"] = head

    def _search(self, start: Any) -> None:
        """Take note of the nodes that a value is or holds."""
        families, nesting = self._shapes.families, self._shapes.census.nesting
        waiting = [start] if families else []
        for value in waiting:
            if type(value) is not Thing:
                waiting += contents(value)
            elif family := families.get(value):
                if family not in self.kin:
                    self.kin[family] = Kin()
                self.kin[family].roots[value] = None
            elif value in nesting and value not in self._searched:
                self._searched.add(value)
                waiting += value.keys + value.items

    def _add_row_names(self, outer: Found) -> None:
        """A list that is also a row of a table says so."""
        if is_a(outer.value, "list") and outer.value in self._shapes.census.nesting:
            for at, row in enumerate(outer.value.items[:200]):
                inner = self.found.get(id(row)) if type(row) is Thing else None
                if inner and inner is not outer and len(inner.names) < 3:
                    inner.names.append(f"{outer.names[0]}[{at}]")


def callers(call: Call) -> Iterator[Call]:
    """From the top level to `call`."""
    stack = [call]
    while stack[-1].caller:
        stack.append(stack[-1].caller)
    del stack[INNER_CALLS:-OUTER_CALLS]
    return reversed(stack)
