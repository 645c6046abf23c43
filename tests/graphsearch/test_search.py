"""Corner cases of searching, stepwise use and refusals."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import graphsearch
from graphsearch import (
    SQRT2,
    CostError,
    Graph,
    Grid,
    GridError,
    Search,
    SearchError,
    UnknownVertexError,
    WallError,
    astar,
    chebyshev,
    dijkstra,
    distances,
    euclidean,
    jump_point_search,
    manhattan,
    octile,
    zero,
)

LINE = Graph([("S", "A", 1), ("A", "G", 2)])
WALLED = Grid.parse("..#. ..#.", SQRT2)
SEARCHES = pytest.mark.parametrize("search", [astar, dijkstra, jump_point_search])


def test_vertices_that_cannot_be_compared_tie_in_order_of_entry():
    graph = Graph([("S", 1, 1), ("S", "1", 1), ("S", None, 1), (1, "G", 1), ("1", "G", 1)])
    assert [step.vertex for step in Search(graph, "S", "G")] == ["S", 1, "1", None, "G"]


def test_order_does_not_depend_on_the_hash_seed():
    code = """from graphsearch import *
graph = Graph([(a, b, 1) for a in "abcdef" for b in "uvwxyz"])
print(*graph.vertices, *(step.vertex for step in Search(graph, "a", "f")), sep="", end="")"""
    for seed in "12":
        output = subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(graphsearch.__file__).parents[1],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        assert output == b"auvwxyzbcdef" * 2


def test_parallel_edges_self_loops_and_zero_costs():
    edges = [
        ("S", "S", 0),
        ("S", "A", 5),
        ("S", "A", 2),
        ("A", "B", 0),
        ("B", "G", 0),
        ("S", "G", 3),
    ]
    assert astar(Graph(edges), "S", "G")[:2] == (2, ["S", "A", "B", "G"])


def test_vertices_list_the_named_ones_first():
    graph = Graph([("S", "A", 1), ("A", "G", 1), ("S", "B", 1)], vertices=["Z"])
    assert graph.vertices == ["Z", "S", "A", "B", "G"]


@SEARCHES
def test_an_empty_grid_with_diagonals_gives_a_straight_path(search):
    found = search(Grid([[1] * 10] * 10, SQRT2), (0, 0), (0, 7))
    assert (repr(found.cost), found.path) == ("7", [(0, column) for column in range(8)])


def test_sums_of_diagonals_tie_exactly():
    grid = Grid.from_mask(b"\1" * 200 * 200, 200)
    assert astar(grid, (0, 0), (120, 199)).expanded == 200


@SEARCHES
def test_no_path_and_no_distance(search):
    assert search(WALLED, (0, 0), (0, 3))[:2] == (math.inf, [])
    assert search(WALLED, (0, 0), (0, 0)) == (0, [(0, 0)], 1, None)


def test_heuristics():
    values = [h((1, 6), (4, 2)) for h in (zero, manhattan, euclidean, octile, chebyshev)]
    assert values == [0, 7, 5, pytest.approx(1 + 3 * math.sqrt(2)), 4]


def test_stepping_then_running_to_the_end():
    search = Search(LINE, "S", "G")
    assert (search.frontier(), search.done) == ([("S", 0, 0, 0)], False)
    next(search)
    assert [search.path_to(vertex) for vertex in "SAG"] == [["S"], ["S", "A"], []]
    assert search.result() == search.result() == (3, ["S", "A", "G"], 3, None)
    assert (search.done, list(search)) == (True, [])


def test_priority_is_given_the_weighted_h():
    grid, ends = Grid.parse("191 111"), ((0, 0), (0, 2))
    greedy = Search(grid, *ends, weight=3, priority=lambda g, h: h)
    assert [(step.g, step.h, step.f) for step in greedy] == [(0, 6, 6), (9, 3, 3), (10, 0, 0)]
    assert astar(grid, *ends, priority=lambda g, h: g).cost == 4


def test_cost_is_that_of_the_path_when_a_saving_has_not_reached_the_goal():
    edges = [("S", "B", 5), ("S", "A", 1), ("A", "B", 1), ("B", "G", 10)]
    search = Search(
        Graph(edges),
        "S",
        "G",
        heuristic={"S": 0, "A": 30, "B": 0, "G": 20}.get,
        priority=lambda g, h: 99 if (g, h) == (2, 0) else g + h,
    )
    assert [(step.vertex, step.g) for step in search] == [("S", 0), ("B", 5), ("A", 1), ("G", 15)]
    assert search.result()[:2] == (12, ["S", "A", "B", "G"])


def test_a_failed_search_never_passes_for_no_path():
    search = Search(LINE, "S", "G", heuristic={"S": 0}.__getitem__)
    with pytest.raises(KeyError):
        next(search)
    with pytest.raises(SearchError, match="earlier error"):
        search.result()


def test_jump_point_search_traces_only_jump_points():
    found = jump_point_search(Grid.parse("..... ####. .....", SQRT2), (0, 0), (2, 0), trace=True)
    assert (found.cost, len(found.path), found.expanded) == (10, 11, 4)
    assert [list(part) for part in found.trace] == [[0, 4, 14, 10], [0, 4, 14, 10], [0, 1, 2, 3]]


@pytest.mark.parametrize("cost", [-1, math.nan, math.inf, "3"])
def test_bad_costs_are_named(cost):
    with pytest.raises(CostError, match=f"edge from 'S' to 'A' is {cost!r}"):
        Graph([("S", "A", cost)])
    with pytest.raises(CostError, match=re.escape(f"cell (1, 0) is {cost!r}")):
        Grid([[1], [cost]])
    with pytest.raises(CostError, match=f"weight is {cost!r}"):
        astar(LINE, "S", "G", weight=cost)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: astar(LINE, "X", "G"), UnknownVertexError, "start 'X' is not in the graph"),
        (lambda: astar(LINE, "S", ["G"]), UnknownVertexError, "goal ['G'] is not in the graph"),
        (lambda: distances(LINE, "X"), UnknownVertexError, "source 'X' is not in the graph"),
        (lambda: astar(WALLED, (0, 0), (0, 4)), UnknownVertexError, "goal (0, 4) is outside"),
        (lambda: astar(WALLED, (-1, 0), (0, 0)), UnknownVertexError, "start (-1, 0) is outside"),
        (lambda: WALLED.cost((0.5, 0)), UnknownVertexError, "must be (row, column)"),
        (lambda: astar(WALLED, (0, 2), (0, 0)), WallError, "start (0, 2) is on a wall"),
        (lambda: astar(WALLED, (0, 0), (1, 2)), WallError, "goal (1, 2) is on a wall"),
        (lambda: Graph([("S", "A")]), SearchError, "edge ('S', 'A') must be (from, to, cost)"),
        (lambda: Graph([([], "A", 1)]), SearchError, "with hashable ends"),
        (lambda: astar(LINE, "S", "G", ties="last"), SearchError, "ties is 'last'"),
        (lambda: astar(LINE, "S", "G", heuristic="octile"), SearchError, "function of one vertex"),
        (lambda: astar(WALLED, (0, 0), (0, 1), heuristic="l1"), SearchError, "'l1' is not one of"),
        (lambda: astar(LINE, "S", "G", heuristic={"S": 1}.get), CostError, "gave None for 'A'"),
        (lambda: astar(LINE, "S", "G", heuristic=lambda v: -1), CostError, "gave -1 for 'S'"),
        (lambda: astar(LINE, "S", "G", heuristic=lambda v: math.nan), CostError, "gave nan"),
        (lambda: astar(LINE, "S", "G", priority=lambda g, h: None), CostError, "gave None"),
        (lambda: astar(LINE, "S", "G", priority=lambda g, h: math.nan), CostError, "gave nan"),
        (lambda: jump_point_search(LINE, "S", "G"), GridError, "grid with eight moves"),
        (lambda: jump_point_search(Grid([[1]]), (0, 0), (0, 0)), GridError, "eight moves"),
        (lambda: jump_point_search(Grid([[1, 2]], 1), (0, 0), (0, 1)), GridError, "cost the same"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=re.escape(message)) as raised:
        call()
    assert isinstance(raised.value, ValueError)
