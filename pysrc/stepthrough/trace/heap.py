"""Watching every value that a program can reach, and noticing which have changed.

All their contents lie end to end in one list. One pass that never leaves C compares that list with
the live contents, by identity. So a step that changes nothing costs little.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable
from itertools import accumulate, chain, islice
from operator import attrgetter
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ..core.differences import differences, first_difference
from .looking import as_written, described, inside, plain_number
from .values import ATOMS, Opaque, Record, Thing

SIMPLE = (list, dict, set, deque, FunctionType, BuiltinFunctionType, ModuleType)
_SIZE = attrgetter("size")
MAX_TUPLE_DEPTH = 40
SLACK = 400  # Entries that may gather before those out of reach are let go.
MIRROR_COST = 30  # Of reading a value that has no live view, in entries.


class Splice(NamedTuple):
    """`series[start:stop] = added`, where `series` is the keys or the items of `owner`."""

    owner: Thing
    series: list[Any]
    start: int
    stop: int
    added: list[Any]
    is_birth: bool


class _Series:
    """In the long list, it stands after the entries that are its own."""

    __slots__ = ("owner", "recorded", "size", "view")

    def __init__(self, owner: Thing, recorded: list[Any], view: Iterable[Any]) -> None:
        self.owner, self.recorded, self.view = owner, recorded, view
        self.size = 0  # Its entries, and itself.


class _Watched(NamedTuple):
    value: Any  # Held, so that nothing else takes its address.
    frozen: Any
    series: list[_Series]


class Heap:
    def __init__(self, *, keeps_originals: bool) -> None:
        self._keeps_originals = keeps_originals
        self._watched: dict[int, _Watched] = {}
        self._refreshers: dict[int, Callable[[], None]] = {}
        self._newborn: list[_Series] = []
        self._views: list[Iterable[Any]] = []  # Each series' view, and then itself in a tuple.
        self._entries: list[Any] = []
        self._series: list[_Series] = []
        self._ends: list[int] = []  # Of each series in the entries; worked out when needed.
        self._kept = 0
        self._is_simple = True  # Whether no mere reading or comparing could change anything.

    @property
    def cost(self) -> int:
        """Of one step, in entries. Each series costs more to draw than an entry to compare."""
        return len(self._entries) + 8 * len(self._views) + MIRROR_COST * len(self._refreshers)

    @property
    def is_cluttered(self) -> bool:
        return len(self._entries) > 2 * self._kept + SLACK

    def frozen(self, value: Any, depth: int = 0) -> Any:
        """As the recording holds it. A new Thing gets its content with the next splices."""
        if type(value) in ATOMS:
            return value
        if known := self._watched.get(id(value)):
            return known.frozen
        if issubclass(type(value), tuple):
            return self._tuple(value, depth)
        if type(number := plain_number(value)) in ATOMS:
            return number
        self._is_simple &= type(value) in SIMPLE
        original, found = value if self._keeps_originals else None, inside(value)
        if found is None:
            return Opaque(*described(value), original)
        thing = Thing(found.kind, type(value), found.name, original)
        series = [_Series(thing, thing.items, found.items)]
        if found.keys is not None:
            series.insert(0, _Series(thing, thing.keys, found.keys))
        if found.refresh:
            found.refresh()
            self._is_simple = False
            self._refreshers[id(value)] = found.refresh
        self._watched[id(value)] = _Watched(value, thing, series)
        self._newborn += series
        return thing

    def splices(self, *, may_have_changed: bool) -> list[Splice]:
        """What has changed since the last call.

        If no code has run that could change one of Python's own containers, those are not read.
        """
        found: list[Splice] = []
        if may_have_changed or not self._is_simple:
            self._compare(found)
        for series in self._newborn:  # It grows as it is read.
            added = self._recorded(series, self._enter(series))
            found.append(Splice(series.owner, series.recorded, 0, 0, added, True))
        self._newborn.clear()
        return found

    def keep_only(self, roots: list[Any]) -> None:
        """Let go of all that `roots` cannot reach. Call it right after `splices`."""
        kept: dict[int, _Watched] = {}
        while roots:
            known = self._watched.get(address := id(roots.pop()))
            if known and address not in kept:
                kept[address] = known
                views = [series.view for series in known.series] or [tuple.__iter__(known.value)]
                roots += chain.from_iterable(views)
        self._watched, self._views, self._entries, self._series = kept, [], [], []
        self._refreshers = {at: each for at, each in self._refreshers.items() if at in kept}
        for known in kept.values():
            for series in known.series:
                self._enter(series)
        self._kept = len(self._entries)

    def _compare(self, found: list[Splice]) -> None:
        for refresh in self._refreshers.values():
            refresh()
        entries, done = self._entries, 0
        at = first_difference(entries, chain.from_iterable(self._views), -1)
        while at >= 0:
            self._ends = self._ends or list(accumulate(map(_SIZE, self._series)))
            number = bisect_right(self._ends, done + at)
            series, end = self._series[number], self._ends[number] - 1
            start = end - series.size + 1
            alike = done + at - start
            new = list(series.view)[alike:]
            for first, stop, new_stop in differences(entries[start + alike : end], new):
                added = self._recorded(series, new[first:new_stop])
                place = alike + first, alike + stop
                found.append(Splice(series.owner, series.recorded, *place, added, False))
            entries[start + alike : end] = new
            if series.size != alike + len(new) + 1:
                series.size, self._ends = alike + len(new) + 1, []
            done = start + series.size
            later = chain.from_iterable(islice(self._views, 2 * number + 2, None))
            at = first_difference(islice(entries, done, None), later, -1)

    def _enter(self, series: _Series) -> list[Any]:
        content = list(series.view)
        series.size, self._ends = len(content) + 1, []
        self._series.append(series)
        self._views += series.view, (series,)
        self._entries += content
        self._entries.append(series)
        return content

    def _recorded(self, series: _Series, values: list[Any]) -> list[Any]:
        owner = series.owner
        if owner.kind == "object" and series.recorded is owner.keys and not self._keeps_originals:
            values = [as_written(name, owner.cls) for name in values]
        return values if ATOMS.issuperset(map(type, values)) else list(map(self.frozen, values))

    def _tuple(self, value: Any, depth: int) -> Any:
        cls = type(value)
        if cls is tuple and ATOMS.issuperset(map(type, value)):
            return value
        if depth > MAX_TUPLE_DEPTH:
            return Opaque("(…)", "", value if self._keeps_originals else None)
        frozen = tuple([self.frozen(item, depth + 1) for item in tuple.__iter__(value)])
        if cls is not tuple:
            frozen = Record(frozen)
            frozen.cls, frozen.fields = cls, getattr(cls, "_fields", ())
        self._watched[id(value)] = _Watched(value, frozen, [])
        return frozen
