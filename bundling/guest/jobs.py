"""Bundling's work inside Pyodide, whose bytecode and imports are the browser's own.

Each job reads /input.zip and returns files. Two of them report which modules have been loaded,
so this file imports nothing up here that booting has not.
"""

import ast
import importlib
import importlib.util
import json
import marshal
import sys
import zipimport
from collections.abc import Iterator

STDLIB = "/lib/python314.zip"
TOOLKIT = "/lib/toolkit.zip"

# Small modules that articles often use, and that Python loads with no import statement.
COMMON = (
    *("__future__", "bisect", "colorsys", "contextlib", "dataclasses", "graphlib", "heapq"),
    *("numbers", "pathlib", "pprint", "random", "string", "struct", "textwrap", "traceback"),
    *("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig", "encodings.unicode_escape"),
    *("encodings.cp437", "linecache", "warnings", "_ast_unparse"),
)


def compile_library() -> dict[str, bytes]:
    """Bytecode without docstrings, the imports of each module, and the built-in modules' names."""
    files, imports = {}, {}
    for path, source in read_input().items():
        tree = ast.parse(source, path)
        files[f"{path}c"] = bytecode(tree, f"{STDLIB}/{path}", optimize=2)
        imports[f"{path}c"] = list(imports_in(tree, path))
    facts = {"imports": imports, "builtin": sys.builtin_module_names}
    return files | {"facts.json": json.dumps(facts).encode()}


def probe_startup() -> dict[str, bytes]:
    """The modules that booting loads; then also the common ones, and those that report errors."""
    importlib.import_module("_bridge")
    booting = loaded_files()
    for name in COMMON:
        importlib.import_module(name)
    for mistake in ("def f(:", "pritn(1)", "[1][2] + 3", "import mathh", "whille x: pass"):
        try:
            exec(mistake, {})
        except Exception as error:
            sys.modules["traceback"].format_exception(error)
    return {"booting.json": booting, "loaded.json": loaded_files()}


def compile_toolkit() -> dict[str, bytes]:
    """Bytecode with asserts and docstrings, and every standard module that it imports."""
    standard = importlib.import_module("_bridge").standard_modules
    sys.path.insert(0, "/input.zip")
    files = {}
    for path, source in read_input().items():
        tree = ast.parse(source, path)
        files[f"{path}c"] = bytecode(tree, f"{TOOLKIT}/{path}", optimize=0)
        importlib.import_module(
            path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        )
        for name, _ in imports_in(tree, path):
            if name in standard:
                importlib.import_module(name)
    return files | {"loaded.json": loaded_files()}


def bytecode(tree: ast.Module, filename: str, optimize: int) -> bytes:
    code = compile(tree, filename, "exec", optimize=optimize, dont_inherit=True)
    never_stale = (1).to_bytes(4, "little") + bytes(8)
    return importlib.util.MAGIC_NUMBER + never_stale + marshal.dumps(code)


def imports_in(node: ast.AST, path: str, lazy: bool = False) -> Iterator[tuple[str, bool]]:
    """Every name that may be an imported module, and whether a function imports it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        package = path.split("/")[: -node.level] if node.level else []
        module = ".".join([*package, *filter(None, [node.module])])
        yield module, lazy
        yield from ((f"{module}.{alias.name}", lazy) for alias in node.names)
    elif not never_runs(node):
        lazy = lazy or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            for child in getattr(node, field, ()):
                yield from imports_in(child, path, lazy)


def never_runs(node: ast.AST) -> bool:
    """Is this a module's command line or self-test, or for type checkers only?"""
    if isinstance(node, ast.FunctionDef):
        return node.name in ("main", "_main", "test", "_test")
    guards = ("__name__ == '__main__'", "TYPE_CHECKING", "False")
    return isinstance(node, ast.If) and not node.orelse and ast.unparse(node.test) in guards


def loaded_files() -> bytes:
    paths = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    paths = [path for path in paths if path.endswith(".pyc")]  # frozen modules name a .py
    return json.dumps([path.removeprefix(f"{STDLIB}/") for path in paths]).encode()


def read_input() -> dict[str, bytes]:
    archive = zipimport.zipimporter("/input.zip")
    paths = archive._get_files()  # type: ignore[attr-defined]
    return {path: archive.get_data(path) for path in paths if path.endswith(".py")}


def write_output(files: dict[str, bytes]) -> None:
    import zipfile

    with zipfile.ZipFile("/output.zip", "w") as archive:
        for path, data in files.items():
            archive.writestr(path, data)
