"""The engine's spaces rebuilt for networkx from their definitions, and the shared maps."""

import math
import random
from pathlib import Path
from typing import NamedTuple

import networkx as nx

MAPS = Path(__file__).resolve().parents[3] / "shared" / "maps"
NO_MAPS = "the Moving AI maps are not in ../shared/maps"


class Scenario(NamedTuple):
    start: tuple[int, int]
    goal: tuple[int, int]
    length: float

    def accepts(self, length: float) -> bool:
        """Whether a length is the listed one, to the precision of the listing."""
        return abs(length - self.length) <= max(0.0051, 1e-5 * self.length)


def scenarios(map_file: Path, count: int) -> list[Scenario]:
    """A seeded sample: one from each of `count` equal bands, shortest to longest."""
    listed = []
    for line in map_file.with_suffix(".map.scen").read_text().strip().splitlines()[1:]:
        *_, x, y, goal_x, goal_y, length = line.split()
        listed.append(Scenario((int(y), int(x)), (int(goal_y), int(goal_x)), float(length)))
    listed.sort(key=lambda scenario: scenario.length)
    choose, band = random.Random(0).choice, len(listed) // count
    return [choose(listed[i * band : (i + 1) * band]) for i in range(count)]


def grid_oracle(costs, diagonal):
    cells = {
        (r, c): cost
        for r, row in enumerate(costs)
        for c, cost in enumerate(row)
        if cost is not None
    }
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(cells)
    for r, c in cells:
        for to_r in (r - 1, r, r + 1):
            for to_c in (c - 1, c, c + 1):
                changed = (to_r != r) + (to_c != c)
                factor = (None, 1, diagonal)[changed]
                if factor and {(to_r, to_c), (r, to_c), (to_r, c)} <= cells.keys():
                    graph.add_edge((r, c), (to_r, to_c), weight=factor * cells[to_r, to_c])
    return graph


def graph_oracle(edges, directed, vertices):
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_nodes_from(vertices)
    graph.add_weighted_edges_from(edges)
    return graph.to_directed()


def cheapest(oracle, start, goal):
    return nx.single_source_dijkstra_path_length(oracle, start).get(goal, math.inf)
