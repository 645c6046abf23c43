"""Cuts Pyodide, its standard library and pysrc into the parts that site_builder.python serves.

Each function returns files by their path under site_builder/bundled/.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from bundling.deno import GUEST, ROOT, bundle_program, bundle_scripts, npm_folder, zstd
from site_builder.archive import stored_zip, unzip
from site_builder.python import bundled, toolkit
from site_builder.python.bundled import module_name
from site_builder.python.compiler import NO_COLUMNS, compile_sources
from site_builder.python.host import Host
from site_builder.python.packages.distribution import Distribution
from site_builder.python.parts import Part, archive, archive_part, plain_part, sizes

MACHINE = ROOT / "site_builder" / "browser" / "machine"

# Small enough to show progress, and to be parsed without holding up the page.
WASM_PART_BYTES = 300_000

# Pyodide's own packages are its bridge to JavaScript, which the machine never sets up.
SHIPPED = re.compile(r"(?!_?pyodide/).*\.py")
# Standard modules that end by importing one of ours.
ADDITIONS = {"asyncio/__init__.py": "_event_loop", "pydoc.py": "_docstrings"}

# Modules written in C import these; no Python source shows it.
IMPORTED_FROM_C = {
    "_asyncio": ["asyncio"],
    "_datetime": ["_strptime"],
    "_decimal": ["numbers"],
    "_elementtree": ["xml.etree.ElementPath"],
    "_pickle": ["_compat_pickle"],
    "_sqlite3": ["sqlite3.dump"],
    "_zoneinfo": ["zoneinfo"],
    "time": ["_strptime"],
}


def pack_pyodide() -> dict[str, bytes]:
    folder = npm_folder("pyodide")
    wasm = zstd((folder / "pyodide.asm.wasm").read_bytes())
    cuts = range(0, len(wasm), WASM_PART_BYTES)
    parts = [
        plain_part("emscripten", zstd((folder / "pyodide.asm.mjs").read_bytes())),
        *(plain_part("wasm", wasm[cut : cut + WASM_PART_BYTES]) for cut in cuts),
    ]
    records = {"pyodide.json": [*map(_on_disk, parts)], "distribution.json": _distribution(folder)}
    return _scripts(*parts) | {name: _encode(record) for name, record in records.items()}


def _distribution(folder: Path) -> Distribution:
    builds = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
    version = json.loads((folder / "package.json").read_bytes())["version"]
    (template,) = re.findall(
        r"`(https://[^`]+/full/)`", (folder / "pyodide.mjs").read_text("utf-8")
    )
    url = re.sub(r"\$\{\w+\}", version, template)
    return msgspec.convert({"url": url, "builds": builds}, Distribution)


def compile_library() -> dict[str, bytes]:
    """Two parts: the modules that nearly every page needs, and the rest."""
    ours = {path.name: path.read_bytes() for path in MACHINE.glob("*.py")}
    sources = unzip((npm_folder("pyodide") / "python_stdlib.zip").read_bytes()) | ours
    sources = {path: source for path, source in sources.items() if SHIPPED.fullmatch(path)}
    for path, addition in ADDITIONS.items():
        sources[path] += f"\nimport {addition}\n".encode()
    with _host_on(sources) as host:
        host.prepare("_library")
        files = unzip(host.call("_library", "compile_library", json.dumps(sorted(sources))).result)
    facts = json.loads(files.pop("facts.json"))

    with _host_on(files) as host:
        loaded = host.prepare("_library").modules + host.call("_library", "load_common").modules
    rest = _only(files.keys() - loaded, files)
    rest_part = archive_part("library", rest)
    booting = archive(_only(loaded, files), {rest_part.id: sizes(rest)})
    boot_part = plain_part("stdlib", zstd(booting))

    top_level = {
        module_name(name).partition(".")[0] for name in [*facts["imports"], *facts["builtin"]]
    }
    public = top_level - {path.removesuffix(".py") for path in ours} - {"_pyodide_core"}
    record = bundled.Library(
        _on_disk(boot_part), _on_disk(rest_part), frozenset(rest), frozenset(public)
    )
    return _scripts(boot_part, rest_part) | {
        "library.json": _encode(record),
        "imports.json": _encode(_import_graph(facts["imports"], facts["builtin"])),
    }


def bundle_machine() -> dict[str, bytes]:
    part = plain_part("worker", bundle_scripts([MACHINE / "worker.ts"])["worker.js"])
    host = bundle_program(MACHINE / "host.ts")
    return _scripts(part) | {"worker.json": _encode(_on_disk(part)), "host.js": host}


def compile_toolkit(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The modules that pysrc adds go in a part of their own, so the runtime's URIs stay put."""
    compiled = compile_sources(sources)
    code, authoring = toolkit.pack(compiled)
    library = bundled.library()
    shipped = [path for path in unzip(code.archive()) if path.endswith(".pyc")]
    with Host() as host:
        host.boot([*bundled.pyodide(), library.booting], later=[library.rest])
        host.add("toolkit", code.archive())
        host.add("toolkit", _guest())
        host.prepare("_library")
        loaded = host.call("_library", "load", json.dumps(list(map(module_name, shipped)))).modules
    rest = unzip(library.rest.archive())
    modules = archive_part("modules", _only(rest.keys() & loaded, rest))
    record = bundled.Toolkit(toolkit.digest(sources), *map(_on_disk, (code, authoring, modules)))
    return _scripts(code, authoring, modules) | {"toolkit.json": _encode(record)}


@contextmanager
def _host_on(library: Mapping[str, bytes]) -> Iterator[Host]:
    with Host(NO_COLUMNS) as host:
        host.boot([*bundled.pyodide(), plain_part("stdlib", zstd(stored_zip(library), level=1))])
        host.add("toolkit", _guest())
        yield host


def _guest() -> bytes:
    return stored_zip({"_library.py": (GUEST / "_library.py").read_bytes()})


def _import_graph(imports: Mapping[str, Any], builtin: list[str]) -> dict[str, bundled.Imports]:
    found = {module_name(path): pairs for path, pairs in imports.items()}
    found |= {name: [(other, True) for other in IMPORTED_FROM_C.get(name, [])] for name in builtin}

    def modules(name: str, lazy: bool) -> list[str]:
        named = {other for other, in_function in found[name] if in_function == lazy}
        return sorted((named | {name.rpartition(".")[0]}) & found.keys())

    return {name: bundled.Imports(modules(name, False), modules(name, True)) for name in found}


def _only(paths: Iterable[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: files[path] for path in paths}


def _on_disk(part: Part) -> Part:
    return msgspec.structs.replace(part, script=b"")


def _scripts(*parts: Part) -> dict[str, bytes]:
    return {f"python/{part.name}": part.script for part in parts}


def _encode(record: object) -> bytes:
    return msgspec.json.encode(record, order="deterministic")
