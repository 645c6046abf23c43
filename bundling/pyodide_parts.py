"""Cuts Pyodide, its standard library and pysrc into the parts that site_builder.runtime serves.

Each function returns files by their path under site_builder/bundled/.
"""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from bundling.deno import ROOT, bundle_scripts, in_pyodide, npm_folder, zstd
from site_builder import runtime
from site_builder.archive import stored_zip, unzip
from site_builder.runtime import Part, compressed_part, module_name, plain_part

SOURCES = ROOT / "site_builder" / "browser" / "runtime"
FULL_LIBRARY = "cache/library.zip"
STARTUP_FILES = "cache/startup.json"
NAMES = "standard_modules.txt"

# Small enough to show progress, and to be parsed without holding up the page.
WASM_PART_BYTES = 300_000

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
        plain_part("loader", zstd((folder / "pyodide.mjs").read_bytes())),
        plain_part("emscripten", zstd((folder / "pyodide.asm.mjs").read_bytes())),
        *(plain_part("wasm", wasm[cut : cut + WASM_PART_BYTES]) for cut in cuts),
    ]
    return _scripts(*parts) | {"pyodide.json": _encode([*map(_on_disk, parts)])}


def compile_library() -> dict[str, bytes]:
    """Three parts: what booting loads, common modules that arrive meanwhile, and the rest."""
    stock = (npm_folder("pyodide") / "python_stdlib.zip").read_bytes()
    ours = {path.name: path.read_bytes() for path in SOURCES.glob("*.py")}
    files = in_pyodide("compile_library", stock, unzip(stock) | ours)
    facts = json.loads(files.pop("facts.json"))
    names = sorted(map(module_name, files))
    files[NAMES] = "\n".join(names).encode()
    library = stored_zip(files)

    probed = in_pyodide("probe_startup", library, {})
    booting = {*json.loads(probed["booting.json"]), NAMES}
    common = set(json.loads(probed["loaded.json"])) - booting
    startup = [
        plain_part("stdlib", zstd(_zip_of(booting, files))),
        compressed_part("modules", _zip_of(common, files)),
    ]
    rest = compressed_part("library", _zip_of(files.keys() - booting - common, files))

    top_level = {name.partition(".")[0] for name in [*names, *facts["builtin"]]}
    public = top_level - {path.removesuffix(".py") for path in ours} - {"pyodide", "_pyodide"}
    record = runtime.Library([*map(_on_disk, startup)], _on_disk(rest), frozenset(public))
    return _scripts(*startup, rest) | {
        FULL_LIBRARY: library,
        STARTUP_FILES: _encode(booting | common),
        "library.json": _encode(record),
        "imports.json": _encode(_import_graph(facts["imports"], facts["builtin"])),
    }


def bundle_worker() -> dict[str, bytes]:
    part = plain_part("worker", bundle_scripts([SOURCES / "worker.ts"])["worker.js"])
    return _scripts(part) | {"worker.json": _encode(_on_disk(part))}


def compile_toolkit(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The modules that pysrc adds go in a part of their own, so the runtime's URIs stay put."""
    library = (runtime.BUNDLED / FULL_LIBRARY).read_bytes()
    startup = json.loads((runtime.BUNDLED / STARTUP_FILES).read_bytes())
    files = in_pyodide("compile_toolkit", library, sources)
    added = set(json.loads(files.pop("loaded.json"))) - set(startup)
    code = compressed_part("toolkit", stored_zip(files))
    modules = compressed_part("modules", _zip_of(added, unzip(library)))
    record = runtime.Toolkit(runtime.digest(sources), _on_disk(code), _on_disk(modules))
    return _scripts(code, modules) | {"toolkit.json": _encode(record)}


def _import_graph(imports: Mapping[str, Any], builtin: list[str]) -> dict[str, runtime.Imports]:
    found = {module_name(path): pairs for path, pairs in imports.items()}
    found |= {name: [(other, True) for other in IMPORTED_FROM_C.get(name, [])] for name in builtin}

    def modules(name: str, lazy: bool) -> list[str]:
        named = {other for other, in_function in found[name] if in_function == lazy}
        return sorted((named | {name.rpartition(".")[0]}) & found.keys())

    return {name: runtime.Imports(modules(name, False), modules(name, True)) for name in found}


def _zip_of(paths: set[str], files: Mapping[str, bytes]) -> bytes:
    return stored_zip({path: files[path] for path in paths})


def _on_disk(part: Part) -> Part:
    return msgspec.structs.replace(part, script=b"")


def _scripts(*parts: Part) -> dict[str, bytes]:
    return {f"python/{part.name}": part.script for part in parts}


def _encode(record: object) -> bytes:
    return msgspec.json.encode(record, order="deterministic")
