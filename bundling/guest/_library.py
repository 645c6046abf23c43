"""Runs in Pyodide, whose bytecode and imports are the browser's own: work on the standard library.

The host reports which modules were read, so this imports nothing up here that the kernel does not.
"""

import ast
import importlib
import importlib.util
import json
import marshal
import os
import sys
from collections.abc import Iterator

STDLIB = "/lib/python3.14"
Definition = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef

# Small modules that articles often use, and that Python loads with no import statement.
COMMON = (
    *("__future__", "bisect", "colorsys", "contextlib", "dataclasses", "graphlib", "heapq"),
    *("numbers", "pathlib", "pprint", "random", "string", "struct", "textwrap", "traceback"),
    *("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig", "encodings.unicode_escape"),
    *("encodings.cp437", "linecache", "warnings", "_ast_unparse", "inspect", "typing"),
    "weakref",
)


def compile_library(paths: str) -> list[bytes]:
    """A zip: bytecode, the docstrings that it leaves out, imports, and the built-in modules."""
    import io
    import zipfile

    output, imports = io.BytesIO(), {}
    with zipfile.ZipFile(output, "w") as archive:
        for path in json.loads(paths):
            with open(os.path.join(STDLIB, path), "rb") as source:
                tree = ast.parse(source.read(), path)
            archive.writestr(f"{path}c", bytecode(tree, f"{STDLIB}/{path}"))
            if texts := dict(docstrings(tree, "")):
                module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                archive.writestr(f"docstrings/{module}.json", json.dumps(texts))
            imports[f"{path}c"] = list(imports_in(tree, path))
        facts = {"imports": imports, "builtin": sys.builtin_module_names}
        archive.writestr("facts.json", json.dumps(facts))
    return [output.getvalue()]


def load_common(_: str) -> list[bytes]:
    """Import the common modules, and those that report errors."""
    for name in COMMON:
        importlib.import_module(name)
    for mistake in ("def f(:", "pritn(1)", "[1][2] + 3", "import mathh", "whille x: pass"):
        try:
            exec(mistake, {})
        except Exception as error:
            sys.modules["traceback"].format_exception(error)
    return []


def load(names: str) -> list[bytes]:
    for name in json.loads(names):
        if name != "stepthrough.kernel.plots":  # Matplotlib imports that one.
            importlib.import_module(name)
    return []


def bytecode(tree: ast.Module, filename: str) -> bytes:
    code = compile(tree, filename, "exec", optimize=2, dont_inherit=True)
    never_stale = (1).to_bytes(4, "little") + bytes(8)
    return importlib.util.MAGIC_NUMBER + never_stale + marshal.dumps(code)


def docstrings(node: ast.AST, name: str) -> Iterator[tuple[str, str]]:
    """By qualified name; the module's is under ""."""
    if isinstance(node, ast.Module | Definition) and (text := ast.get_docstring(node)):
        yield name, text
    for child in [] if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield from docstrings(child, f"{name}.{child.name}".lstrip("."))
        elif isinstance(child, ast.stmt):
            yield from docstrings(child, name)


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
