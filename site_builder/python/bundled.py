"""What `python -m bundling` has made: the parts that are the same for every site."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec

from site_builder.archive import unzip
from site_builder.python.parts import BUNDLED, Part, archive_part

T = TypeVar("T")


class Library(msgspec.Struct, frozen=True):
    """The standard library, in parts."""

    booting: Part
    rest: Part
    rest_files: frozenset[str]
    top_level_modules: frozenset[str]


class Toolkit(msgspec.Struct, frozen=True):
    """pysrc as bytecode. `digest` is of the sources; `modules` are standard ones that it adds."""

    digest: str
    code: Part
    authoring: Part  # For the build alone.
    modules: Part


class Imports(msgspec.Struct, frozen=True):
    """What a standard module imports at once, and in functions."""

    eager: list[str]
    lazy: list[str]


def worker() -> Part:
    return _record("worker", Part)


def pyodide() -> list[Part]:
    return _record("pyodide", list[Part])


def library() -> Library:
    return _record("library", Library)


def toolkit() -> Toolkit:
    return _record("toolkit", Toolkit)


@cache
def rest_files() -> dict[str, bytes]:
    return unzip(library().rest.archive())


def library_subset(modules: Iterable[str]) -> Part:
    """The share of the library that importing `modules` may need; other names are ignored."""
    graph = _record("imports", dict[str, Imports])
    # Codecs and the arithmetic of huge integers are loaded with no import statement.
    packages = {"encodings", "_pylong", *(name.partition(".")[0] for name in modules)}
    named = {name for name in graph if name.partition(".")[0] in packages}
    # Following lazy imports any further than this reaches nearly the whole library.
    lazy = {other for name in _closure(named, graph) for other in graph[name].lazy}
    needed = _closure(named | lazy, graph)
    files = rest_files()
    if "sysconfig" in needed:  # It works out the name of its data.
        needed |= {name for name in map(module_name, files) if name.startswith("_sysconfig")}
    return archive_part(
        "modules", {p: code for p, code in files.items() if module_name(p) in needed}
    )


def module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _record(name: str, shape: type[T]) -> T:
    file = BUNDLED / f"{name}.json"
    record: T = _decoded(file.read_bytes(), shape)  # type: ignore[arg-type]
    return record


@cache
def _decoded(data: bytes, shape: type) -> Any:
    return msgspec.json.decode(data, type=shape)


def _closure(names: set[str], graph: Mapping[str, Imports]) -> set[str]:
    found, pending = set(names), list(names)
    while pending:
        new = set(graph[pending.pop()].eager) - found
        found |= new
        pending += new
    return found
