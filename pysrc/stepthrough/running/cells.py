"""Running live cells."""

import ast
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from ..marks import display
from ..recording import Run
from ..scene import Panel
from .printing import MAX_CHARACTERS, printing_to
from .sets import SET_NAMES, order_sets


def cell_file(index: int) -> str:
    return f"<cell {index + 1}>"


def fresh_names(article: Mapping[str, Any]) -> dict[str, Any]:
    """What a page's first cell starts with."""
    random.seed(0)
    module = ModuleType("__main__")
    own = {name: value for name, value in article.items() if not name.startswith("__")}
    vars(module).update(SET_NAMES, **own, __main__=module)
    return vars(module)


def run_quietly(cells: Sequence[str], article: Mapping[str, Any]) -> dict[str, Any]:
    """Run cells in order from a fresh start, for the names that they define."""
    names = fresh_names(article)
    for index, source in enumerate(cells):
        run_cell(source, index, names, lambda _: None)
    return names


def run_cell(
    source: str, index: int, names: dict[str, Any], emit: Callable[[str], None]
) -> dict[str, str]:
    """Run a cell, sending what it prints to `emit`. Return its last expression, ready to show."""
    file = cell_file(index)
    tree = ast.parse(order_sets(source, file), file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    value = None

    def execute() -> None:
        nonlocal value
        exec(compile(tree, file, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), names)

    # pickle, doctest and dataclasses look a cell's definitions up by their module's name.
    outer, sys.modules["__main__"] = sys.modules["__main__"], names["__main__"]
    try:
        with printing_to(emit):
            Run(execute, still=True)
    finally:
        sys.modules["__main__"] = outer
    if isinstance(value, Run):
        return {"markup": value.markup()}
    if isinstance(value, Panel):
        return {"markup": value._element.markup()}
    text = "" if value is None else repr(value)
    return {"text": text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"}


def evaluate(expression: str, names: dict[str, Any]) -> str:
    """A value for the prose."""
    value = eval(compile(order_sets(expression.strip(), "<value>"), "<value>", "eval"), names)
    return "None" if value is None else display(value)
