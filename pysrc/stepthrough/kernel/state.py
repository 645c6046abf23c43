"""What the actions so far have left: the article's names, and those of its cells."""

import os
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from ..trace.program import Program
from .cells import cell_file, fresh_names, run_cell
from .loader import entered, load_module
from .printing import printing
from .protocol import CONTENT, CellCode, Open, Shown


class State:
    """It is never cleared: the machine puts the whole interpreter back instead."""

    def __init__(self) -> None:
        self.article: dict[str, Any] = {}
        self.names: dict[str, Any] = {}
        self.cells: list[CellCode] = []
        self._file = ""
        self._entered = ExitStack()

    def open(self, action: Open) -> None:
        folder = os.path.normpath(os.path.join(CONTENT, action["folder"]))
        os.makedirs(folder, exist_ok=True)
        self._entered.enter_context(entered(folder, CONTENT))
        for name in action["imports"]:
            import_module(name)
        self._file = action["module"] and os.path.join(folder, action["module"])
        self.article = self.load_article()
        self.names = fresh_names(self.article)

    def load_article(self) -> dict[str, Any]:
        """The names of the article's Python file, as no cell has changed them."""
        return vars(load_module(self._file)) if self._file else {}

    def run_cell(self, cell: CellCode) -> Shown:
        self.cells.append(cell)
        return run_cell(cell, self.names)

    def program(self, cells: list[CellCode]) -> Program:
        """The last of `cells`, for a demo. They run again only if others have run here."""
        names = self.names
        if cells != self.cells:
            with printing(quietly=True):
                names = fresh_names(self.load_article())
                for cell in cells:
                    run_cell(cell, names)
        return Program(cells[-1]["source"], names, cell_file(cells[-1]["id"]))
