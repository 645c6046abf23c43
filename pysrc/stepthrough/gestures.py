"""What a reader did to a picture, in the picture's own coordinates."""

from typing import Any, NamedTuple


class Click(NamedTuple):
    x: float
    y: float
    key: Any = None  # Of the mark that was clicked.


class Drag(NamedTuple):
    """A drag from its first point up to now."""

    path: tuple[tuple[float, float], ...]
    key: Any = None  # Of the mark on which it began.

    @property
    def x(self) -> float:
        return self.path[-1][0]

    @property
    def y(self) -> float:
        return self.path[-1][1]
