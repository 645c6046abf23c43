"""What each Thing was like over the whole run, from which its picture is chosen."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

from .events import Recording
from .indexing import first_of_heap
from .values import ATOMS, NODE_KEYS, Thing, contents, is_a

SAMPLES = 24

Field = tuple[Hashable, Any]  # A sort of record, and a field's name.


class Content(NamedTuple):
    keys: list[Any]
    items: list[Any]


class Census:
    def __init__(self, recording: Recording) -> None:
        self.fullest: dict[Thing, Content] = {}  # The last time that it was at its longest.
        self.holders: defaultdict[Thing, dict[Thing, None]] = defaultdict(dict)
        self.nesting: set[Thing] = set()  # Those that ever hold another.
        self.changed: set[Thing] = set()
        self.sorts: dict[Thing, Hashable] = {}  # Of records.
        self.held: defaultdict[Field, dict[Any, None]] = defaultdict(dict)  # Fields in their order.
        self.links: Counter[Field] = Counter()  # Seen to lead to a record,
        self.mutual: Counter[Field] = Counter()  # and to one that leads back.
        self.heap_like: set[Thing] = set()
        pace = len(recording.events) // SAMPLES + 1
        is_reckoned = any(scope.heap_sums for scope in recording.scopes_run().values())
        first = first_of_heap(recording.source.scopes.values()) if is_reckoned else None
        self.first_of_heap = first
        for number, (event, _, changes) in enumerate(recording.replay()):
            for splice in event.splices:
                if not ATOMS.issuperset(map(type, splice.added)):
                    self._hold(splice.owner, splice.added)
            for thing in dict.fromkeys([splice.owner for splice in event.splices]):
                self._see(thing)
                if first is not None and thing not in self.heap_like and _is_heap(thing, first):
                    self.heap_like.add(thing)
            self.changed.update([change.owner for change in changes])
            if (len(recording.events) - number) % pace == 1 % pace:
                self._count_links()

    def items_of(self, value: Any) -> list[Any]:
        """What a container held at its fullest."""
        return (
            self.fullest[value].items if is_a(value, "list", "set", "dict") else [*contents(value)]
        )

    def _hold(self, holder: Thing, values: Any) -> None:
        for value in values:
            if type(value) is Thing:
                self.holders[value][holder] = None
                self.nesting.add(holder)
            elif isinstance(value, tuple):
                self._hold(holder, value)

    def _see(self, thing: Thing) -> None:
        if thing not in self.fullest or len(thing.items) >= len(self.fullest[thing].items):
            self.fullest[thing] = Content(thing.keys.copy(), thing.items.copy())
        if thing.kind == "object":
            self.sorts[thing] = _sort_of(thing)
        elif thing.kind == "dict" and len(thing.keys) < 8 and not NODE_KEYS.isdisjoint(thing.keys):
            self.sorts[thing] = dict
        if thing in self.sorts:
            sort = self.sorts[thing]
            for name, value in zip(thing.keys, thing.items, strict=True):
                self.held[sort, name][value] = None

    def _count_links(self) -> None:
        for thing, sort in self.sorts.items():
            for name, other in zip(thing.keys, thing.items, strict=True):
                if type(other) is Thing and other in self.sorts:
                    self.links[sort, name] += 1
                    leads_back = any(v is thing or thing in contents(v) for v in other.items)
                    self.mutual[sort, name] += leads_back


def _sort_of(thing: Thing) -> Hashable:
    """Classes with a base in common are one sort, as are the kinds of node in a syntax tree."""
    module = thing.cls.__module__
    if module in ("builtins", "abc"):  # A class or a closure is one of a kind.
        return thing
    bases: list[Hashable] = [b for b in thing.cls.__mro__ if b.__module__ == module]
    return bases[-1]


def _priority(entry: Any) -> Any:
    """An object or a tuple in a heap is taken to be ranked by its first part."""
    parts = entry.items if is_a(entry, "object") else entry if isinstance(entry, tuple) else ()
    return parts[0] if parts and parts[0] is not None else entry


def _is_heap(thing: Thing, first: int) -> bool:
    """Whether a list is a tree laid out by levels: a heap that is not sorted, or one with gaps."""
    if thing.kind != "list" or not 4 <= len(thing.items) - first <= 256:
        return False
    items = list(map(_priority, thing.items[first:]))
    pairs = [(items[(at - 1) // 2], items[at]) for at in range(1, len(items))]
    if None in items:
        return (
            items[0] is not None
            and all(b is None for a, b in pairs if a is None)
            and items[-1] is not None
        )
    try:
        is_ordered = all(a <= b for a, b in pairs) or all(a >= b for a, b in pairs)
        return is_ordered and items not in (sorted(items), sorted(items, reverse=True))
    except TypeError:
        return False
