"""Test an article's demos under plain pytest, with no browser and no build."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import ModuleType

from .kernel.loader import entered, load_module


@contextmanager
def open_article(path: str | PathLike[str]) -> Iterator[ModuleType]:
    """Load the Python beside an article, with its modules and its data, in this interpreter."""
    file = Path(path).resolve().with_suffix(".py")
    content = next((folder for folder in file.parents if folder.name == "content"), file.parent)
    # Cached bytecode would miss an edit that keeps a file's size and its second.
    outer, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with entered(str(file.parent), str(content)):
            yield load_module(str(file))
    finally:
        sys.dont_write_bytecode = outer
