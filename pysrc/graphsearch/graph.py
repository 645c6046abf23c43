"""Directed and undirected graphs over any hashable vertices."""

from collections.abc import Iterable

from .errors import SearchError, UnknownVertexError
from .space import Move, Moves, Space, V, bad_cost, is_cost


class Graph(Space[V]):
    """Edges (from, to, cost). `vertices` adds isolated ones and fixes the order of those it names.

    >>> Graph([("S", "A", 1), ("A", "G", 10)]).neighbours("A")
    [('S', 1), ('G', 10)]
    """

    def __init__(
        self,
        edges: Iterable[tuple[V, V, float]],
        directed: bool = False,
        vertices: Iterable[V] = (),
    ) -> None:
        self.directed = directed
        self.edges = [_checked(edge) for edge in edges]
        ends = [end for edge in self.edges for end in edge[:2]]
        self.vertices: list[V] = list(dict.fromkeys([*vertices, *ends]))
        self.size = len(self.vertices)
        self._numbers = {vertex: number for number, vertex in enumerate(self.vertices)}
        self._moves: list[list[Move]] = [[] for _ in self.vertices]
        for tail, head, cost in self.edges:
            a, b = self._numbers[tail], self._numbers[head]
            self._moves[a].append((b - a, cost))
            if not directed and a != b:
                self._moves[b].append((a - b, cost))

    def number(self, vertex: V, role: str = "vertex") -> int:
        try:
            return self._numbers[vertex]
        except (KeyError, TypeError):
            raise UnknownVertexError(f"{role} {vertex!r} is not in the graph") from None

    def vertex(self, number: int) -> V:
        return self.vertices[number]

    def moves(self) -> Moves:
        return self._moves


def _checked(edge: tuple[V, V, float]) -> tuple[V, V, float]:
    try:
        tail, head, cost = edge
        hash((tail, head))
    except (TypeError, ValueError):
        raise SearchError(f"edge {edge!r} must be (from, to, cost), with hashable ends") from None
    if not is_cost(cost):
        raise bad_cost(f"the cost of the edge from {tail!r} to {head!r}", cost)
    return tail, head, cost
