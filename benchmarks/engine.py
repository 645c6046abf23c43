"""The search engine beside networkx: `python -m benchmarks.engine`."""

import gc
import math
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import networkx as nx

from graphsearch import (
    Graph,
    Grid,
    astar,
    bellman_ford,
    breadth_first,
    dijkstra,
    floyd_warshall,
    jump_point_search,
)
from tests.graphsearch.oracles import MAPS, NO_MAPS, scenarios

ROUNDS = 3
SCENARIOS_PER_MAP = 6
VERTICES = 100_000
QUERIES = 5
ROOT_2 = math.sqrt(2)

Times = dict[str, float]


def race(
    runs: dict[str, Callable[[], float]], accepts: Callable[[float], bool], rounds: int = ROUNDS
) -> Times:
    """The median milliseconds of each run, taking turns. Each must return an accepted length."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    gc.freeze()  # collection stays on, but no run pays for walking the other side's graph
    for _ in range(rounds):
        for name, run in runs.items():
            began = time.perf_counter()
            length = run()
            times[name].append(1000 * (time.perf_counter() - began))
            if not accepts(length):
                raise AssertionError(f"{name} gave the wrong length {length}")
    gc.unfreeze()
    return {name: median(samples) for name, samples in times.items()}


def mean_times(races: list[Times]) -> Times:
    return {name: sum(times[name] for times in races) / len(races) for name in races[0]}


def networkx_map(text: str) -> nx.Graph:
    rows = text.splitlines()[4:]
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in ".GS"]
    is_open = set(cells)

    def edges():
        for cell in cells:
            r, c = cell
            if (r, c + 1) in is_open:
                yield cell, (r, c + 1), 1.0
            if (r + 1, c) in is_open:
                yield cell, (r + 1, c), 1.0
                for side in (c - 1, c + 1):
                    if (r, side) in is_open and (r + 1, side) in is_open:
                        yield cell, (r + 1, side), ROOT_2

    graph = nx.Graph()
    graph.add_weighted_edges_from(edges())
    return graph


def octile(a: tuple[int, int], b: tuple[int, int]) -> float:
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    return down + (ROOT_2 - 1) * across if down > across else across + (ROOT_2 - 1) * down


def cost(search, *arguments, **options) -> float:
    return search(*arguments, **options).cost


def time_map(file: Path) -> Times:
    """The mean time of a query on one map, over a sample of its scenarios."""
    text, sample = file.read_text(), scenarios(file, SCENARIOS_PER_MAP)
    grid, graph = Grid.from_movingai(text), networkx_map(text)
    searches = mean_times(
        [
            race(
                {
                    "astar": partial(cost, astar, grid, start, goal),
                    "jump": partial(cost, jump_point_search, grid, start, goal),
                    "networkx": partial(nx.astar_path_length, graph, start, goal, octile),
                },
                scenario.accepts,
            )
            for scenario in sample
            for start, goal in [scenario[:2]]
        ]
    )
    start, goal, _ = typical = sample[len(sample) // 2]
    return searches | race(
        {
            "load astar": lambda: astar(Grid.from_movingai(text), start, goal).cost,
            "load networkx": lambda: nx.astar_path_length(networkx_map(text), start, goal, octile),
        },
        typical.accepts,
    )


def time_geometric_graph() -> Times:
    """The mean time of a query among random points, each joined to the eight or so nearest."""
    rng = random.Random(0)
    points = [(rng.random(), rng.random()) for _ in range(VERTICES)]
    radius = math.sqrt(8 / (math.pi * VERTICES))
    edges, squares = [], {}
    for a, point in enumerate(points):
        x, y = int(point[0] / radius), int(point[1] / radius)
        for square in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            for b in squares.get(square, ()):
                if (length := math.dist(point, points[b])) <= radius:
                    edges.append((a, b, length))
        squares.setdefault((x, y), []).append(a)
    ours, theirs = Graph(edges), nx.Graph()
    theirs.add_weighted_edges_from(edges)
    connected = sorted(max(nx.connected_components(theirs), key=len))

    def straight(a: int, b: int) -> float:
        return math.dist(points[a], points[b])

    def query(start: int, goal: int) -> Times:
        def to_goal(vertex: int) -> float:
            return math.dist(points[vertex], points[goal])

        runs = {
            "astar": partial(cost, astar, ours, start, goal, heuristic=to_goal),
            "networkx astar": partial(nx.astar_path_length, theirs, start, goal, straight),
            "dijkstra": partial(cost, dijkstra, ours, start, goal),
            "networkx dijkstra": partial(nx.dijkstra_path_length, theirs, start, goal),
        }
        return race(runs, partial(math.isclose, nx.bidirectional_dijkstra(theirs, start, goal)[0]))

    return mean_times([query(*rng.sample(connected, 2)) for _ in range(QUERIES)])


def row(name: str, ours: float, peer: float, speedup: float) -> dict:
    return {
        "name": name,
        "ours": ours,
        "peer": peer,
        "peer_name": "networkx",
        "unit": "ms",
        "goal": 1 / speedup,
    }


def map_rows() -> list[dict]:
    maps = []
    for file in sorted(MAPS.glob("*.map")):
        maps.append(time_map(file))
        print(f"{file.stem}:", ", ".join(f"{name} {ms:.2f} ms" for name, ms in maps[-1].items()))
    if not maps:
        print(f"Leaving out the map rows: {NO_MAPS}.")
        return []
    mean = {name: geometric_mean(times[name] for times in maps) for name in maps[0]}
    return [
        row("A* on the maps, search alone", mean["astar"], mean["networkx"], 2),
        row("A* on the maps, with loading", mean["load astar"], mean["load networkx"], 10),
        row("Jump point search on the maps, search alone", mean["jump"], mean["networkx"], 10),
    ]


def graph_rows() -> list[dict]:
    times, where = time_geometric_graph(), f"on a geometric graph of {VERTICES:,} vertices"
    return [
        row(f"A* {where}", times["astar"], times["networkx astar"], 1.5),
        row(f"Dijkstra {where}", times["dijkstra"], times["networkx dijkstra"], 1.5),
    ]


def shifted_graph(rng: random.Random, size: int, degree: int) -> tuple[Graph, nx.DiGraph]:
    """Random edges, of which many are negative. A height for each vertex rules out such cycles."""
    heights = [rng.randrange(50) for _ in range(size)]
    pairs = {
        (a, b) for a in range(size) for b in [(a + 1) % size, *rng.sample(range(size), degree)]
    }
    edges = [(a, b, rng.randint(1, 30) + heights[a] - heights[b]) for a, b in sorted(pairs)]
    theirs = nx.DiGraph()
    theirs.add_weighted_edges_from(edges)
    return Graph(edges, directed=True, negative=True), theirs


def other_rows() -> list[dict]:
    """For each algorithm, the graph on which it does worst beside networkx."""
    rng = random.Random(0)

    def moves(ours, theirs):
        return (
            lambda: sum(breadth_first(ours, 0).distances().values()),
            lambda: sum(nx.single_source_shortest_path_length(theirs, 0).values()),
        )

    def costs(ours, theirs):
        return (
            lambda: sum(bellman_ford(ours, 0).distances().values()),
            lambda: sum(nx.single_source_bellman_ford_path_length(theirs, 0).values()),
        )

    def pairs(ours, theirs):
        return (
            lambda: floyd_warshall(ours).distance(1, 0),
            lambda: nx.floyd_warshall_predecessor_and_distance(theirs)[1][1][0],
        )

    large, small = ((1000, 3), (2000, 40), (50_000, 3)), ((40, 3), (150, 2), (150, 40))
    rows = []
    for name, runs, shapes in (
        ("Breadth-first search", moves, large),
        ("Bellman–Ford", costs, large),
        ("Floyd–Warshall", pairs, small),
    ):
        races = []
        for shape in shapes:
            ours, theirs = runs(*shifted_graph(rng, *shape))
            races.append(race({"ours": ours, "theirs": theirs}, partial(math.isclose, theirs()), 9))
        print(name, [f"{times['ours'] / times['theirs']:.2f}" for times in races])
        worst = max(races, key=lambda times: times["ours"] / times["theirs"])
        rows.append(row(f"{name}, the worst of three graphs", *worst.values(), 2))
    return rows


def measure() -> list[dict]:
    """A row for each goal. `goal` is the highest allowed ratio of `ours` to `peer`."""
    return map_rows() + graph_rows() + other_rows()


if __name__ == "__main__":
    for result in measure():
        ratio = result["ours"] / result["peer"]
        print(
            f"{result['name']}: {result['ours']:.2f} ms, networkx {result['peer']:.2f} ms, "
            f"ratio {ratio:.3f}, goal {result['goal']:.3f}",
            "met" if ratio <= result["goal"] else "MISSED",
        )
