"""Running live cells."""

import ast
import random
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from ..core.recording import Run
from ..core.scene import Panel
from .printing import MAX_CHARACTERS
from .protocol import CellCode, Shown

cell_ids: dict[str, str] = {}  # By the file name that their code is compiled under.


def cell_file(cell: str) -> str:
    return f"<cell {cell.removeprefix('cell-')}>"


def fresh_names(article: Mapping[str, Any]) -> dict[str, Any]:
    """What a page's first cell starts with."""
    random.seed(0)
    # pickle, doctest and dataclasses look a cell's definitions up by their module's name.
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update({name: value for name, value in article.items() if name[:2] != "__"})
    return vars(module)


def run_cell(cell: CellCode, names: dict[str, Any]) -> Shown:
    file = cell_file(cell["id"])
    cell_ids[file] = cell["id"]
    tree = ast.parse(cell["source"], file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    value = None

    def execute() -> None:
        nonlocal value
        exec(compile(tree, file, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), names)

    Run(execute, still=True)
    if isinstance(value, Run):
        return Shown(markup=value.markup())
    if isinstance(value, Panel):
        return Shown(markup=value._element.markup())
    text = "" if value is None else repr(value)
    return Shown(text=text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…")
