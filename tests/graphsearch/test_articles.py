"""The values and counterexamples that the articles rest on."""

import math

import pytest

from graphsearch import (
    SQRT2,
    Graph,
    Grid,
    Search,
    astar,
    dijkstra,
    distances,
    euclidean,
    random_graph,
)

TERRAIN = """
111111111111
111111113111
111111139311
111111139311
111331139311
113993139311
113993113311
113993111111
"""
WORKED = Graph([("S", "A", 1), ("A", "G", 10), ("S", "B", 4), ("B", "G", 2)], directed=True)
WORKED_H = {"S": 5, "A": 4, "B": 2, "G": 0}
EMPTY = [[1] * 10] * 10


def order(search):
    return "".join(expansion.vertex for expansion in search)


@pytest.mark.parametrize(
    ("weight", "cost", "expanded", "first_in"),
    [(0, 15, 79, 79), (1, 15, 37, 54), (2, 15, 21, 24), (3, 21, 14, 16)],
)
def test_terrain(weight, cost, expanded, first_in):
    for ties, count in ("smaller-h", expanded), ("first-in", first_in):
        found = astar(Grid.parse(TERRAIN), (4, 2), (3, 10), weight=weight, ties=ties)
        assert (repr(found.cost), found.expanded) == (str(cost), count)


def test_terrain_without_a_heuristic():
    found = dijkstra(Grid.parse(TERRAIN), (4, 2), (3, 10))
    assert (found.cost, found.expanded) == (15, 79)


def test_overestimating_takes_the_wrong_row():
    grid = Grid.parse("191111 131111 131131")
    right, wrong = (astar(grid, (0, 0), (2, 5), weight=weight) for weight in (1, 2))
    assert (right.cost, right.path) == (9, [(0, 0), *((1, c) for c in range(6)), (2, 5)])
    assert (wrong.cost, wrong.path) == (11, [(0, 0), (1, 0), *((2, c) for c in range(6))])


def test_one_loop_two_priorities():
    graph = Graph([("S", "P", 3), ("S", "Q", 4), ("Q", "G", 3)])
    h = {"S": 7, "P": 9, "Q": 3, "G": 0}.get
    for heuristic, waiting in (None, [("P", 3), ("Q", 4)]), (h, [("Q", 7), ("P", 12)]):
        search = Search(graph, "S", "G", heuristic=heuristic)
        next(search)
        assert [(entry.vertex, entry.f) for entry in search.frontier()] == waiting


def test_circle_and_cigar():
    world = random_graph(15009)
    circle = dijkstra(world.graph, world.start, world.goal)
    cigar = astar(world.graph, world.start, world.goal, heuristic=world.heuristic(world.goal))
    assert (circle.expanded, cigar.expanded, circle.cost, cigar.cost) == (50, 13, 28, 28)


def test_the_circle_and_the_ellipse_hold_exactly_the_closed_vertices():
    graph, positions, start, goal = world = random_graph(15009)
    for heuristic, foci in (None, [start]), (world.heuristic(goal), [start, goal]):
        closed = {step.vertex for step in Search(graph, start, goal, heuristic=heuristic)}
        reach = [sum(math.dist(point, positions[focus]) for focus in foci) for point in positions]
        outline = max(reach[vertex] for vertex in closed)
        assert {vertex for vertex in graph.vertices if reach[vertex] <= outline} == closed


def test_a_perfect_heuristic_walks_straight_only_with_ties_to_the_smaller_h():
    assert astar(Grid(EMPTY), (0, 0), (9, 9), ties="first-in").expanded == 100
    assert astar(Grid(EMPTY), (0, 0), (9, 9)).expanded == 19


def test_worked_example():
    search = Search(WORKED, "S", "G", heuristic=WORKED_H.get)
    steps = list(search)
    assert [(s.vertex, s.g, s.f) for s in steps] == [
        ("S", 0, 5),
        ("A", 1, 5),
        ("B", 4, 6),
        ("G", 6, 6),
    ]
    assert steps[1].improved == [("G", 11, 0, 11, math.inf)]
    assert steps[2].improved == [("G", 6, 0, 6, 11)]
    assert search.result()[:2] == dijkstra(WORKED, "S", "G")[:2] == (6, ["S", "B", "G"])
    assert order(Search(WORKED, "S", "G")) == "SABG"
    assert distances(WORKED, "G", reverse=True) == {"S": 6, "A": 10, "B": 2, "G": 0}


def test_a_sharper_heuristic_skips_a():
    assert order(Search(WORKED, "S", "G", heuristic=(WORKED_H | {"A": 6}).get)) == "SBG"


def test_stopping_at_discovery_is_wrong():
    search = Search(WORKED, "S", "G", heuristic=WORKED_H.get, stop_early=True)
    assert order(search) == "SA"
    assert search.result()[:3] == (11, ["S", "A", "G"], 2)


def test_admissible_is_not_enough_without_reopening():
    graph = Graph([("S", "A", 1), ("A", "B", 1), ("S", "B", 3), ("B", "G", 2)])
    h = {"S": 0, "A": 3, "B": 0, "G": 0}.get
    assert astar(graph, "S", "G", heuristic=h, reopen=False)[:2] == (5, ["S", "B", "G"])
    search = Search(graph, "S", "G", heuristic=h)
    assert [(step.vertex, step.reopened) for step in search] == [
        ("S", False),
        ("B", False),
        ("A", False),
        ("B", True),
        ("G", False),
    ]
    assert search.result()[:2] == (4, ["S", "A", "B", "G"])


def test_astar_can_expand_more_than_dijkstra():
    graph = Graph([("S", "A", 1), ("S", "B", 1), ("A", "G", 1), ("B", "X", 1)])
    assert astar(graph, "S", "G", heuristic=lambda vertex: int(vertex in "SA")).expanded == 5
    assert dijkstra(graph, "S", "G").expanded == 4


@pytest.mark.parametrize(("diagonal", "admissible"), [(None, True), (SQRT2, True), (1, False)])
def test_straight_line_overestimates_only_cheap_diagonals(diagonal, admissible):
    true = distances(Grid(EMPTY, diagonal), (0, 0), reverse=True)
    assert all(euclidean(cell, (0, 0)) <= cost for cell, cost in true.items()) == admissible


def test_overestimating_is_not_always_faster():
    grid = Grid.parse("99911 11931 19111 11131")
    assert [astar(grid, (0, 0), (0, 4), weight=weight).expanded for weight in (2, 1)] == [14, 12]


def test_dijkstra_is_one_to_all():
    assert list(distances(WORKED, "S").items()) == [("S", 0), ("A", 1), ("B", 4), ("G", 6)]
