"""Random graphs with a geometry, the same on every Python."""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

from .errors import SearchError
from .graph import Graph

SPACING = 80
JITTER = 24
UNIT = 20  # the length that costs 1
DIAGONAL_SHARE = 0.3

Position = tuple[int, int]


class RandomGraph(NamedTuple):
    graph: Graph[int]
    positions: list[Position]
    start: int
    goal: int

    def heuristic(self, goal: int) -> Callable[[int], int]:
        """The straight line to `goal`, rounded down. Costs round up, so it is consistent."""
        positions = self.positions
        target = positions[self.graph.number(goal, "goal")]
        return lambda vertex: isqrt(_squared_distance(positions[vertex], target)) // UNIT


def random_graph(seed: int, columns: int = 9, rows: int = 7) -> RandomGraph:
    """A jittered lattice with a diagonal in some squares. Vertices are numbered row by row."""
    from random import Random  # only here, to keep the engine's import cheap

    if columns < 2 or rows < 1:
        raise SearchError(
            f"a random graph needs at least 2 columns and 1 row, not {columns} and {rows}"
        )
    # Of Random's methods, only random() is promised to repeat across Python versions.
    random = Random(seed).random

    def place(index: int) -> int:
        return SPACING // 2 + index * SPACING + int(random() * (2 * JITTER + 1)) - JITTER

    positions = [(place(column), place(row)) for row in range(rows) for column in range(columns)]
    pairs = []
    for vertex in range(len(positions)):
        right, below = vertex + 1, vertex + columns
        has_right, has_below = right % columns > 0, below < len(positions)
        if has_right:
            pairs.append((vertex, right))
        if has_below:
            pairs.append((vertex, below))
        if has_right and has_below and random() < DIAGONAL_SHARE:
            pairs.append((vertex, below + 1) if random() < 0.5 else (right, below))
    edges = [(a, b, _cost(positions[a], positions[b])) for a, b in pairs]
    middle = rows // 2 * columns
    graph = Graph(edges, vertices=range(len(positions)))
    return RandomGraph(graph, positions, middle + 1, middle + columns - 2)


def _squared_distance(a: Position, b: Position) -> int:
    across, down = a[0] - b[0], a[1] - b[1]
    return across * across + down * down


def _cost(a: Position, b: Position) -> int:
    """⌈length / UNIT⌉, in whole numbers throughout."""
    return isqrt(_squared_distance(a, b) - 1) // UNIT + 1
