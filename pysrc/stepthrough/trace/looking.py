"""Looking into a value without running any code that the program has written.

So `isinstance`, `getattr`, `len`, `iter` and `repr` are never applied to an unknown object.
"""

import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any, NamedTuple

from .values import ATOMS, Kind

MAX_ITEMS = 1_000_000
OPENED_MODULES = ("types", "collections")  # Of the standard library's classes.
SPOKEN_MODULES = ("datetime", "decimal", "fractions", "pathlib")  # Their `repr` is harmless.


class Inside(NamedTuple):
    """Live views of a value's keys and items. Some follow it only when `refresh` is called."""

    kind: Kind
    name: str
    keys: Iterable[Any] | None
    items: Iterable[Any]
    refresh: Callable[[], None] | None = None


def inside(value: Any) -> Inside | None:
    """None for a value that stays closed."""
    cls = type(value)
    for base in (list, set, frozenset, deque, bytearray, array):
        if issubclass(cls, base):
            return _sequence(value, base) if base.__len__(value) <= MAX_ITEMS else None
    if issubclass(cls, dict):
        mapping: Any = OrderedDict if issubclass(cls, OrderedDict) else dict
        return Inside("dict", cls.__name__, mapping.keys(value), mapping.values(value))
    if cls.__module__ == "numpy":
        is_grid = cls.__name__ in ("ndarray", "matrix") and value.ndim and value.size <= MAX_ITEMS
        return _numbers(value) if is_grid else None
    if cls is FunctionType and value.__closure__:
        return _closure(value)
    if any(base.__module__ == "_ctypes" and base.__name__ == "Array" for base in cls.__mro__):
        mirror: list[Any] = []
        return Inside("list", "array", None, mirror, lambda: _read_slots(value, mirror))
    if issubclass(cls, type):
        is_open = not (_is_library(value.__module__) or issubclass(value, Enum))
        return _mirrored(value.__name__, lambda: _class_data(value)) if is_open else None
    if cls.__module__ == "queue" and hasattr(value, "queue"):  # Without its locks and counters.
        return _mirrored(cls.__name__, lambda: {"queue": value.queue})
    is_library = _is_library(cls.__module__) and cls.__module__ not in OPENED_MODULES
    return (
        None if is_library or issubclass(cls, (Enum, BaseException, *ATOMS)) else _instance(value)
    )


def described(value: Any) -> tuple[str, str]:
    """Words for a closed value, and its name if it is a piece of code."""
    cls = type(value)
    if cls is ModuleType or issubclass(cls, type):
        return value.__name__, value.__name__
    if cls is MethodType:
        return described(value.__func__)[0], ""
    if cls in (FunctionType, BuiltinFunctionType):
        return value.__name__, value.__name__
    if issubclass(cls, BaseException):
        return words_of(value), ""
    if cls is GeneratorType:
        return f"<generator {value.__name__}>", ""
    if issubclass(cls, Enum):
        return f"{cls.__name__}.{object.__getattribute__(value, '_name_')}", ""
    if cls.__module__.partition(".")[0] in SPOKEN_MODULES:
        return repr(value), ""
    if cls.__module__ == "typing" or cls.__name__ in ("GenericAlias", "UnionType"):
        return cls.__name__, cls.__name__
    bases: list[Any] = [base for base in ATOMS if issubclass(cls, base)]
    return bases[0].__repr__(value) if bases else f"<{cls.__name__}>", ""


def as_written(field: Any, cls: type) -> Any:
    """`__size`, which Python keeps as `_Stack__size`."""
    if type(field) is str and "__" in field:
        for base in cls.__mro__:
            prefix = "_" + base.__name__.lstrip("_")
            if field.startswith(f"{prefix}__"):
                return field.removeprefix(prefix)
    return field


def words_of(error: BaseException) -> str:
    """Without its `__str__`, which may be the program's."""
    name, parts = type(error).__name__, vars(BaseException)["args"].__get__(error)
    if not parts or not ATOMS.issuperset(map(type, parts)):
        return name
    is_sentence = len(parts) == 1 and type(parts[0]) is str and type(error) is not KeyError
    return f"{name}: {parts[0] if is_sentence else ', '.join(map(repr, parts))}"[:200]


def plain_number(value: Any) -> Any:
    """One of NumPy's as Python's own. Anything else is left as it is."""
    is_number = type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0
    return value.item() if is_number else value


def _is_library(module: str | None) -> bool:
    top = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None) or ""
    return top in sys.stdlib_module_names or top == "stepthrough" or "site-packages" in file


def _sequence(value: Any, base: Any) -> Inside:
    kind: Kind = "set" if base in (set, frozenset) else "list"
    name = type(value).__name__
    if type(value) is base and base is not array:
        return Inside(kind, name, None, value)
    mirror: list[Any] = []
    if base is array:
        return Inside(kind, name, None, mirror, lambda: _update(mirror, array.tolist(value)))
    return Inside(kind, name, None, mirror, lambda: mirror.__init__(base.__iter__(value)))  # type: ignore[misc]


def _numbers(value: Any) -> Inside:
    mirror: list[Any] = []
    seen = None

    def refresh() -> None:
        nonlocal seen
        if (now := (value.shape, value.tobytes())) != seen:
            seen = now
            _update(mirror, value.tolist(), value.ndim)

    return Inside("list", "ndarray", None, mirror, refresh)


def _update(mirror: list[Any], fresh: list[Any], depth: int = 1) -> None:
    """Each reading of an array makes new numbers, so only those that differ are taken."""
    if len(mirror) != len(fresh):
        mirror[:] = fresh
    for at, (old, new) in enumerate(zip(mirror, fresh, strict=True)):
        if depth > 1 and type(old) is list:
            _update(old, new, depth - 1)
        elif not (type(old) is type(new) and type(new) in ATOMS and repr(old) == repr(new)):
            mirror[at] = new


def _instance(value: Any) -> Inside | None:
    cls = type(value)
    slots = [
        (name, slot)
        for base in reversed(cls.__mro__)
        if "__slots__" in vars(base)
        for name, slot in vars(base).items()
        if type(slot) is MemberDescriptorType
    ]
    try:
        fields = object.__getattribute__(value, "__dict__")
    except AttributeError:
        fields = None
    if not slots:
        return None if fields is None else Inside("object", cls.__name__, fields, fields.values())

    def read() -> dict[str, Any]:
        found = {}
        for name, slot in slots:
            with suppress(AttributeError):
                found[name] = slot.__get__(value)
        return found | (fields or {})

    return _mirrored(cls.__name__, read)


def _closure(function: FunctionType) -> Inside | None:
    """A function with `@cache` is its table of results."""
    home = function.__globals__.get("__name__")
    if home == "functools" and type(table := _captured(function).get("cache")) is dict:
        is_plain = "root" not in function.__code__.co_freevars  # Else it holds a list's links.
        return Inside("dict", "cache", table.keys(), table.values()) if is_plain else None
    return None if _is_library(home) else _mirrored(function.__name__, lambda: _captured(function))


def _read_slots(block: Any, mirror: list[Any]) -> None:
    """Of an array from `ctypes`, in which a slot that was never filled cannot be read."""
    fresh: list[Any] = [None] * block._length_
    for at in range(len(fresh)):
        with suppress(ValueError):
            fresh[at] = block[at]
    _update(mirror, fresh)


def _captured(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            found[name] = cell.cell_contents
    return found


def _class_data(cls: type) -> dict[str, Any]:
    data = (*ATOMS, list, dict, set, tuple, cls)
    return {n: v for n, v in vars(cls).items() if type(v) in data and not n.endswith("__")}


def _mirrored(name: str, read: Callable[[], dict[str, Any]]) -> Inside:
    mirror: dict[str, Any] = {}

    def refresh() -> None:
        mirror.clear()
        mirror.update(read())

    return Inside("object", name, mirror, mirror.values(), refresh)
