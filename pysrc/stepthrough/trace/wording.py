"""Recorded values as text. Short ones read as `repr` gives them."""

import math
import sys
from collections.abc import Iterable
from types import FunctionType
from typing import Any

from .values import ATOMS, NODE_KEYS, Opaque, Record, Thing, is_a

MAX_BITS = 256
GAP = "…"
NAMING = ATOMS - {type(None)}


def text_of(value: Any, room: int = 60) -> str:
    """In about `room` letters at most."""
    kind = type(value)
    if kind is int:
        is_huge = value.bit_length() > MAX_BITS
        return f"{'-' * (value < 0)}1e{math.log10(abs(value)):.0f}{GAP}" if is_huge else str(value)
    if kind in ATOMS:
        is_long = (kind is str or kind is bytes) and len(value) > room
        return repr(value[:room])[:-1] + GAP if is_long else repr(value)
    if kind is Opaque:
        return str(value.text if len(value.text) <= room else value.text[:room] + GAP)
    if kind is Thing:
        return _thing(value, room)
    inner = _listed(value, room - 2)
    return (
        f"{value.cls.__name__}({inner})"
        if kind is Record
        else f"({inner}{',' * (len(value) == 1)})"
    )


def in_cell(value: Any, room: int = 24) -> str:
    """For a box: text has no quotes unless it could be taken for something else."""
    kind = type(value)
    if kind is float:
        return ("∞" if value > 0 else "−∞") if math.isinf(value) else _short(value)
    if kind is str and 0 < len(value) <= room and value.isprintable() and value == value.strip():
        is_ambiguous = value.lstrip("-")[:1].isdigit() or value in ("None", "True", "False")
        return repr(value) if is_ambiguous else str(value)
    if kind is Thing and value.kind == "object" and len(data := _data_of(value)) == 1:
        return in_cell(data[0], room)
    return text_of(value, room)


def in_note(value: Any) -> str:
    """Beside a node, where `sys.maxsize` stands for a distance that is not yet known."""
    return "∞" if type(value) is int and value == sys.maxsize else in_cell(value, 10)


def _short(value: float) -> str:
    return repr(value) if len(repr(value)) <= 7 else f"{value:.4g}"


def _thing(thing: Thing, room: int) -> str:
    if thing.cls is FunctionType and thing.kind == "object":
        return f"<function {thing.name}>"
    if thing.kind == "object":
        return f"{thing.name}({_listed(_data_of(thing), room - len(thing.name))})"
    if thing.kind == "list":
        return f"[{_listed(thing.items, room - 2)}]"
    if thing.kind == "set":
        return f"{{{_listed(thing.items, room - 2)}}}" if thing.items else "set()"
    if not NODE_KEYS.isdisjoint(thing.keys[:8]) and Thing in map(type, thing.items):
        room = min(room, 6)  # Its first entry says which node it is.
    return f"{{{_listed(zip(thing.keys, thing.items, strict=True), room - 2, are_pairs=True)}}}"


def _data_of(thing: Thing) -> list[Any]:
    """The fields that tell an object from others. For a node, the first is enough."""
    data = [item for item in thing.items if item is not None and type(item) in (*ATOMS, tuple)]
    is_node = len(data) < len(thing.items)
    if not is_node:
        return data
    is_keyless = thing.items[0] is None and thing.keys[0] in ("key", "val", "value", "data")
    naming = [each for each in data if type(each) is not bool] or filter(_is_flat_list, thing.items)
    return [] if is_keyless else list(naming)[:1]


def _is_flat_list(value: Any) -> bool:
    return (
        is_a(value, "list") and bool(value.items) and NAMING.issuperset(map(type, value.items[:9]))
    )


def _room_for(value: Any, room: int) -> int:
    return max(room, 8) if type(value) is str else room


def _listed(values: Iterable[Any], room: int, *, are_pairs: bool = False) -> str:
    parts: list[str] = []
    for value in values:
        if room <= 0:
            return ", ".join([*parts, GAP])
        if are_pairs:
            key, item = text_of(value[0], max(room, 12)), value[1]
            parts.append(f"{key}: {text_of(item, _room_for(item, room - 4))}")
        else:
            parts.append(text_of(value, _room_for(value, room)))
        room -= len(parts[-1]) + 2
    return ", ".join(parts)
