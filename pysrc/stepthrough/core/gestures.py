"""What a reader did to a picture, in the picture's own coordinates."""

from typing import Any, NamedTuple


class Click(NamedTuple):
    x: float
    y: float
    key: Any = None  # Of the mark that was clicked.
    picture: int = 0  # Which of the demo's pictures, in the order in which they stand.

    @property
    def path(self) -> tuple[tuple[float, float], ...]:
        """So that one handler can serve clicks and drags."""
        return ((self.x, self.y),)


class Drag(NamedTuple):
    """A drag from its first point up to now."""

    path: tuple[tuple[float, float], ...]
    key: Any = None  # Of the mark on which it began.
    picture: int = 0

    @property
    def x(self) -> float:
        return self.path[-1][0]

    @property
    def y(self) -> float:
        return self.path[-1][1]
