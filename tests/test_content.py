"""Claims that the articles make, beyond the numbers that the build computes."""

import random
import re

import networkx as nx
import pytest

from graphsearch import Graph, Grid, Search, astar, manhattan
from stepthrough.testing import open_article
from tests.projects import ROOT

CONTENT = ROOT / "content"


@pytest.fixture(scope="module")
def listing():
    text = (CONTENT / "a-star.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python live reference\n(.*?)```", text, re.DOTALL)[1], names)
    return names["astar"]


def expansions(listing, space, start, goal, h):
    order = []
    cost, path = listing(start, goal, lambda v: order.append(v) or space.neighbours(v), h)
    return [*order, goal] if path else order, cost, path


@pytest.mark.parametrize("weight", [0, 1, 2])
def test_the_reference_listing_expands_in_the_engines_order(listing, weight):
    rng = random.Random(weight)
    for _ in range(60):
        costs = [[rng.choice([1, 1, 1, 3, 9, None]) for _ in range(9)] for _ in range(7)]
        costs[3][0] = costs[2][8] = 1
        grid, start, goal = Grid(costs), (3, 0), (2, 8)
        search = Search(grid, start, goal, heuristic="manhattan", weight=weight)
        order = [expansion.vertex for expansion in search]
        ours = expansions(listing, grid, start, goal, lambda v: weight * manhattan(v, (2, 8)))
        assert (ours[0], ours[2]) == (order, search.result().path)


def test_the_reference_listing_reopens(listing):
    graph = Graph([("S", "A", 1), ("A", "B", 1), ("S", "B", 3), ("B", "G", 2)])
    assert expansions(listing, graph, "S", "G", lambda v: 3 * (v == "A"))[:2] == (list("SBABG"), 4)


@pytest.mark.parametrize("kind", ["rooms", "maze", "caves"])
def test_generated_maps_join_the_default_start_and_goal(kind):
    with open_article(CONTENT / "searching-real-maps.md") as article:
        for seed in range(8):
            grid = article.load(kind, 96, seed, "")
            ends = [article.open_cell(grid, grid.mask(), (at, at)) for at in (0.12, 0.88)]
            assert astar(grid, *ends).path
        found = article.real_maps.run(kind=kind, seed=7).result
    oracle = nx.Graph()
    for cell in ((r, c) for r in range(96) for c in range(96) if grid.cost((r, c))):
        oracle.add_weighted_edges_from((cell, *move) for move in grid.neighbours(cell))
    assert [each.cost for each in found] == [nx.dijkstra_path_length(oracle, *ends)] * 3
