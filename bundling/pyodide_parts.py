"""Cuts Pyodide, its standard library and pysrc into the parts that site_builder.runtime serves.

Each function returns files by their path under site_builder/bundled/.
"""

import json
import zlib
from collections.abc import Mapping
from typing import Any

import msgspec

from bundling.deno import ROOT, bundle_scripts, in_pyodide, npm_folder
from site_builder import runtime
from site_builder.runtime import Part, module_name, plain_part, stored_zip, unzip

SOURCES = ROOT / "site_builder" / "browser" / "runtime"
FULL_LIBRARY = "cache/library.zip"
STARTUP_FILES = "cache/startup.json"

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


def compile_library() -> dict[str, bytes]:
    stock = (npm_folder("pyodide") / "python_stdlib.zip").read_bytes()
    ours = {path.name: path.read_bytes() for path in SOURCES.glob("*.py")}
    files = in_pyodide("compile_library", stock, unzip(stock) | ours)
    facts = json.loads(files.pop("facts.json"))
    names = sorted(map(module_name, files))
    files["standard_modules.txt"] = "\n".join(names).encode()
    library = stored_zip(files)

    loaded = json.loads(in_pyodide("probe_startup", library, {})["loaded.json"])
    startup = {path: files.pop(path) for path in sorted({*loaded, "standard_modules.txt"})}
    top_level = {name.partition(".")[0] for name in [*names, *facts["builtin"]]}
    public = top_level - {path.removesuffix(".py") for path in ours} - {"pyodide", "_pyodide"}

    parts = [*_pyodide_parts(), _best("stdlib", stored_zip(startup))]
    rest = _best("library", stored_zip(files))
    record = runtime.Runtime([*map(_on_disk, parts)], _on_disk(rest), frozenset(public))
    return _scripts(*parts, rest) | {
        FULL_LIBRARY: library,
        STARTUP_FILES: _encode(list(startup)),
        "runtime.json": _encode(record),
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
    code = _best("toolkit", stored_zip(files))
    modules = _best("modules", stored_zip({p: c for p, c in unzip(library).items() if p in added}))
    record = runtime.Toolkit(runtime.digest(sources), _on_disk(code), _on_disk(modules))
    return _scripts(code, modules) | {"toolkit.json": _encode(record)}


def _pyodide_parts() -> list[Part]:
    folder = npm_folder("pyodide")
    wasm = _compress((folder / "pyodide.asm.wasm").read_bytes())
    cuts = range(0, len(wasm), WASM_PART_BYTES)
    return [
        _best("loader", (folder / "pyodide.mjs").read_bytes()),
        _best("emscripten", (folder / "pyodide.asm.mjs").read_bytes()),
        *(plain_part("wasm", wasm[cut : cut + WASM_PART_BYTES]) for cut in cuts),
    ]


def _import_graph(imports: Mapping[str, Any], builtin: list[str]) -> dict[str, runtime.Imports]:
    found = {module_name(path): pairs for path, pairs in imports.items()}
    found |= {name: [(other, True) for other in IMPORTED_FROM_C.get(name, [])] for name in builtin}

    def modules(name: str, lazy: bool) -> list[str]:
        named = {other for other, in_function in found[name] if in_function == lazy}
        return sorted((named | {name.rpartition(".")[0]}) & found.keys())

    return {name: runtime.Imports(modules(name, False), modules(name, True)) for name in found}


def _compress(data: bytes) -> bytes:
    return zlib.compress(data, 9)


def _best(kind: str, payload: bytes) -> Part:
    return plain_part(kind, _compress(payload))


def _on_disk(part: Part) -> Part:
    return msgspec.structs.replace(part, script=b"")


def _scripts(*parts: Part) -> dict[str, bytes]:
    return {f"python/{part.name}": part.script for part in parts}


def _encode(record: object) -> bytes:
    return msgspec.json.encode(record, order="deterministic")
