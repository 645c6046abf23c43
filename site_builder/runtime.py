"""The files that bring Python to a page, and the markup that lists them.

A page opened from disk can load nothing but classic scripts, so every part is a script that hands
over base64. `python -m bundling` makes the parts that are the same for every site.
"""

import base64
import hashlib
import importlib.util
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from site_builder.archive import stored_zip, unzip

T = TypeVar("T")

BUNDLED = Path(__file__).parent / "bundled"
SOURCE_PACKAGES = ("graphsearch", "stepthrough")

# The order in which the worker takes the parts. A "library" is fetched on first use only.
KINDS = (
    *("worker", "loader", "emscripten", "wasm", "stdlib"),
    *("modules", "toolkit", "content", "package", "library"),
)


class Part(msgspec.Struct, frozen=True):
    """One script. `script` is empty for those that are read from `BUNDLED`."""

    kind: str
    id: str
    size: int
    script: bytes = b""

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.id}.js"

    @property
    def uri(self) -> str:
        return f"assets/python/{self.name}"

    def read(self) -> bytes:
        return self.script or (BUNDLED / "python" / self.name).read_bytes()

    def data(self) -> str:
        """The base64 that the script hands over."""
        return self.read().split(b'"')[-2].decode()


class Library(msgspec.Struct, frozen=True):
    """What `bundled/library.json` records: the standard library, in parts."""

    startup: list[Part]
    rest: Part
    top_level_modules: frozenset[str]


class Toolkit(msgspec.Struct, frozen=True):
    """What `bundled/toolkit.json` records: pysrc as bytecode, and the modules it adds."""

    digest: str
    code: Part
    modules: Part


class Imports(msgspec.Struct, frozen=True):
    """A module's entry in `bundled/imports.json`: what it imports at once, and in functions."""

    eager: list[str]
    lazy: list[str]


def startup_parts(cache: Path) -> list[Part]:
    """The parts that every page with Python needs."""
    toolkit = _record("toolkit", Toolkit)
    code = toolkit.code
    if toolkit.digest != sources_digest():
        # Imported late: bundling uses this module before the generator's dependencies exist.
        from site_builder.precompile import pack

        code = compressed_part("toolkit", pack(_installed_sources(), cache))
    pyodide = [_record("worker", Part), *_record("pyodide", list[Part])]
    return [*pyodide, *_record("library", Library).startup, toolkit.modules, code]


def library_part() -> Part:
    """The standard modules outside the start-up set."""
    return _record("library", Library).rest


def content_part(zip_bytes: bytes) -> Part:
    """A zip that the worker unpacks under /content."""
    return compressed_part("content", zip_bytes)


def package_part(zip_bytes: bytes) -> Part:
    """A zip of packages that the worker unpacks into site-packages."""
    return compressed_part("package", zip_bytes)


def library_subset(modules: Iterable[str]) -> Part:
    """The share of the library that importing `modules` may need; other names are ignored."""
    graph = _record("imports", dict[str, Imports])
    # Codecs and the arithmetic of huge integers are loaded with no import statement.
    packages = {"encodings", "_pylong", *(name.partition(".")[0] for name in modules)}
    named = {name for name in graph if name.partition(".")[0] in packages}
    # Following lazy imports any further than this reaches nearly the whole library.
    lazy = {other for name in _closure(named, graph) for other in graph[name].lazy}
    needed = _closure(named | lazy, graph)
    library = unzip(zlib.decompress(base64.b64decode(library_part().data())))
    files = {path: code for path, code in library.items() if module_name(path) in needed}
    return compressed_part("modules", stored_zip(files))


def page_markup(parts: Iterable[Part], url_for: Callable[[str], str]) -> str:
    """The HTML that tells a page where its parts are; `url_for` turns a URI into a URL."""
    return _markup(parts, lambda part: {"url": url_for(part.uri)})


def inline_markup(parts: Iterable[Part]) -> str:
    """The HTML that holds the parts themselves. It is long: put it at the end of the page."""
    return _markup(parts, lambda part: {"data": part.data()})


def browser_modules() -> frozenset[str]:
    """The top-level standard modules that can be imported in the browser."""
    return _record("library", Library).top_level_modules


def sources_digest() -> str:
    """Changes whenever the installed engine or toolkit does."""
    return digest(_installed_sources())


def plain_part(kind: str, payload: bytes) -> Part:
    name = hashlib.sha256(payload).hexdigest()[:12]
    script = b'(self.pythonParts??={})["%b"]="%b";\n' % (name.encode(), base64.b64encode(payload))
    return Part(kind, name, len(script), script)


def compressed_part(kind: str, payload: bytes) -> Part:
    return plain_part(kind, zlib.compress(payload))


def read_sources(folders: Iterable[Path]) -> dict[str, bytes]:
    """The Python files of these packages, by their path in a zip."""
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*.py")
    }


def digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()


def module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _record(name: str, shape: type[T]) -> T:
    return msgspec.json.decode((BUNDLED / f"{name}.json").read_bytes(), type=shape)


def _installed_sources() -> dict[str, bytes]:
    specs = [importlib.util.find_spec(name) for name in SOURCE_PACKAGES]
    return read_sources(Path(spec.origin).parent for spec in specs if spec and spec.origin)


def _closure(names: set[str], graph: Mapping[str, Imports]) -> set[str]:
    found, pending = set(names), list(names)
    while pending:
        new = set(graph[pending.pop()].eager) - found
        found |= new
        pending += new
    return found


def _markup(parts: Iterable[Part], source: Callable[[Part], dict[str, str]]) -> str:
    entries = [
        {"kind": part.kind, "id": part.id, "size": part.size, **source(part)}
        for part in sorted(dict.fromkeys(parts), key=lambda part: KINDS.index(part.kind))
    ]
    listing = msgspec.json.encode(entries).decode().replace("<", "\\u003c")
    return f'<script type="application/json" id="python-parts">{listing}</script>'
