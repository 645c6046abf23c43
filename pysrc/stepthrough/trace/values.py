"""A program's values as the recording holds them, out of reach of the program's own code.

Numbers, text and tuples stand for themselves. Whatever can change is a `Thing`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

ATOMS = frozenset((type(None), bool, int, float, complex, str, bytes, range))
NODE_KEYS = frozenset(("left", "right", "next", "children"))  # They make a dict a record.

Kind = Literal["list", "set", "dict", "object"]


class Thing:
    """Its `items`, and for a dict or an object its `keys`, are as the replay has last left them."""

    __slots__ = ("cls", "items", "keys", "kind", "name", "original")

    def __init__(self, kind: Kind, cls: type, name: str, original: Any) -> None:
        self.kind, self.cls, self.name, self.original = kind, cls, name, original
        self.keys: list[Any] = []
        self.items: list[Any] = []

    def get(self, key: Any) -> Any:
        return self.items[self.keys.index(key)] if key in self.keys else None


class Opaque:
    """A value that is not looked into. `defined_as` is the name of a function or a module."""

    __slots__ = ("defined_as", "original", "text")

    def __init__(self, text: str, defined_as: str, original: Any) -> None:
        self.text, self.defined_as, self.original = text, defined_as, original


class Record(tuple[Any, ...]):
    """An instance of a subclass of tuple."""

    cls: type
    fields: Sequence[str]


def contents(value: Any) -> Sequence[Any]:
    """What a container holds; nothing for any other value."""
    if type(value) is Thing:
        return () if value.kind == "object" else value.items
    return value if isinstance(value, tuple) else ()


def is_a(value: Any, *kinds: Kind) -> bool:
    return type(value) is Thing and value.kind in kinds


def is_cell(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and type(key[0]) is type(key[1]) is int


def axes_of(keys: Sequence[Any]) -> tuple[list[int], list[int]]:
    """The rows and the columns that keys such as (2, 3) name."""
    cells = list(filter(is_cell, keys))
    return sorted({cell[0] for cell in cells}), sorted({cell[1] for cell in cells})
