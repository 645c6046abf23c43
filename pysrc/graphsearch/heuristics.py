"""Distances between two points, such as (row, column) cells."""

from collections.abc import Callable
from math import sqrt

Point = tuple[float, float]

# √2 rounded up to 30 binary places. Its sums are exact below 2**23, so routes of equal length
# tie; sums of the true float differ by rounding noise, which then decides the order of search.
SQRT2 = 1518500250 / 2**30


def zero(a: object, b: object) -> float:
    """No estimate: A* becomes Dijkstra's algorithm."""
    return 0


def manhattan(a: Point, b: Point) -> float:
    """Exact on an empty grid with four moves."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def euclidean(a: Point, b: Point) -> float:
    """The straight line. It overestimates when a diagonal costs 1."""
    down, across = a[0] - b[0], a[1] - b[1]
    return sqrt(down * down + across * across)  # sqrt rounds alike everywhere; hypot need not


def octile(a: Point, b: Point) -> float:
    """Exact on an empty grid whose diagonals cost SQRT2."""
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(down, across) + (SQRT2 - 1) * min(down, across)


def chebyshev(a: Point, b: Point) -> float:
    """Exact on an empty grid whose diagonals cost 1."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


HEURISTICS: dict[str, Callable[[Point, Point], float]] = {
    "zero": zero,
    "manhattan": manhattan,
    "euclidean": euclidean,
    "octile": octile,
    "chebyshev": chebyshev,
}
