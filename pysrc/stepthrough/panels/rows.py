"""Rows and columns, in which panels stand side by side."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from ..core.scene import Element, Scene
from .picture import Picture


@contextmanager
def _container(kind: str) -> Iterator[Element]:
    scene = Scene.current()
    outer = scene.container
    scene.container = outer.add("div", {"class": kind})
    try:
        yield scene.container
    finally:
        scene.container = outer


@contextmanager
def row() -> Iterator[None]:
    """Panels made inside stand side by side, and stack on a narrow screen."""
    scene = Scene.current()
    scene.has_row, panels = True, scene.panels
    before = len(panels)
    with _container("row") as element:
        yield
    # Classes, because CSS that looked inside with :has() would be rechecked at every change.
    pictures = sum(isinstance(panel, Picture) for panel in panels[before:])
    aside = any(child.attributes["class"] == "column narrow" for child in element.children)
    element.attributes["class"] = f"row pictures-{min(pictures, 3)}{' aside' * aside}"


def column(*, narrow: bool = False) -> AbstractContextManager[object]:
    """Panels made inside share one place in a row."""
    return _container("column narrow" if narrow else "column")
