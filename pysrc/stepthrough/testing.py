"""Test an article's demos under plain pytest, with no browser and no build."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import ModuleType

from .running.article import entered, load_module


@contextmanager
def open_article(path: str | PathLike[str]) -> Iterator[ModuleType]:
    """Load the Python beside an article as a build does: with its siblings and its data."""
    file = Path(path).resolve().with_suffix(".py")
    with entered(str(file.parent)):
        yield load_module(str(file))
