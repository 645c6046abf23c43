"""A recorded run: what happened, and what had changed by then."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from .heap import Splice
from .indexing import Scope
from .source import Source
from .values import Thing

UNSET: Any = object()  # The value of a variable that has none.

# A "line" is about to run. A call "leaves" when an exception passes out of it.
Kind = Literal["call", "resume", "line", "return", "yield", "raise", "leave", "end"]


class Call:
    """Its `variables` are as the replay has last left them. The top level has no name."""

    __slots__ = ("caller", "depth", "function", "name", "parameters", "variables")

    def __init__(
        self, name: str, function: int, parameters: tuple[str, ...], caller: Call | None
    ) -> None:
        self.name, self.parameters, self.caller = name, parameters, caller
        self.function = function  # The line on which it is defined.
        self.depth: int = caller.depth + 1 if caller else 0
        self.variables: dict[str, Any] = {}


class Event(NamedTuple):
    kind: Kind
    call: Call
    line: int
    value: Any  # What is returned or yielded, or the words of an exception.
    bindings: list[tuple[Call, str, Any]]
    splices: list[Splice]
    printed: str


class Change(NamedTuple):
    """A splice that has been made, in something that was there before."""

    owner: Thing
    is_keys: bool
    start: int
    removed: list[Any]
    added: list[Any]


class Rebinding(NamedTuple):
    call: Call
    name: str
    old: Any
    new: Any


class Recording:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.top = Call("", 0, (), None)
        self.events: list[Event] = []
        self.cut = ""  # Why it stops before the program did.
        self.error = ""  # What ended the program.
        self.has_skips = False  # Whether a function may have run unseen.

    def scopes_run(self) -> dict[int, Scope]:
        """Those of the functions that may have run, by line."""
        seen = {event.call.function for event in self.events}
        return {n: scope for n, scope in self.source.scopes.items() if n in seen or self.has_skips}

    def replay(self) -> Iterator[tuple[Event, list[Rebinding], list[Change]]]:
        """Bring every call and Thing to each event in turn."""
        self.top.variables.clear()
        for event in self.events:
            if event.kind == "call" or event.kind == "resume":
                event.call.variables.clear()
            rebindings, changes = [], []
            for call, name, value in event.bindings:
                rebindings.append(Rebinding(call, name, call.variables.get(name, UNSET), value))
                if value is UNSET:
                    del call.variables[name]
                else:
                    call.variables[name] = value
            for owner, series, start, stop, added, is_birth in event.splices:
                if is_birth:
                    series[:] = added
                else:
                    is_keys = series is owner.keys
                    changes.append(Change(owner, is_keys, start, series[start:stop], added))
                    series[start:stop] = added
            yield event, rebindings, changes
