"""Cells as source files, so that tracebacks and `inspect` can quote them."""

import ast
import inspect
import linecache
from typing import Any

from .protocol import CONTENT, CellCode

cell_ids: dict[str, str] = {}  # By the file name that their code is compiled under.
_class_files: dict[tuple[str, int], str] = {}  # By a class's name and first line.
_getfile = inspect.getfile


def cell_file(cell: str) -> str:
    return f"<cell {cell.removeprefix('cell-')}>"


def is_own(file: str) -> bool:
    """Whether it holds an author's or a reader's code."""
    return file in cell_ids or file.startswith(f"{CONTENT}/")


def parse(cell: CellCode) -> ast.Module:
    file, source = cell_file(cell["id"]), cell["source"]
    cell_ids[file] = cell["id"]
    linecache.cache[file] = len(source), None, [f"{line}\n" for line in source.split("\n")], file
    tree = ast.parse(source, file)
    for node in ast.walk(tree) if "class" in source else ():
        if isinstance(node, ast.ClassDef):
            first = node.decorator_list[0] if node.decorator_list else node
            _class_files[node.name, first.lineno] = file
    return tree


def getfile(value: Any) -> str:
    """For `inspect.getfile`, which takes a class to be in its module's one file."""
    if isinstance(value, type) and value.__module__ == "__main__":
        known = _class_files.get((value.__name__, vars(value).get("__firstlineno__", 0)))
        return known or _getfile(value)
    return _getfile(value)
