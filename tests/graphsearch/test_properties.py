"""Random grids and graphs, against networkx and against a search with no heap."""

import math
from itertools import count

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsearch import (
    HEURISTICS,
    SQRT2,
    Graph,
    Grid,
    Search,
    astar,
    dijkstra,
    distances,
    jump_point_search,
)
from tests.graphsearch.oracles import cheapest, graph_oracle, grid_oracle

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
VERTICES = [0, 1, "1", "a", (0, 1), frozenset(), 2.5]


@st.composite
def grids(draw, cells=(None, 1, 1, 3, 9, 0.25, 0), diagonals=(None, 1, SQRT2, 2), side=6):
    """(grid, oracle, start, goal). The costs are ones whose sums are exact."""
    rows, columns = draw(st.integers(1, side)), draw(st.integers(1, side))
    rng = draw(st.randoms(use_true_random=True))
    palette = draw(st.lists(st.sampled_from(cells), min_size=1, max_size=6))
    costs = [rng.choices(palette, k=columns) for _ in range(rows)]
    costs[rng.randrange(rows)][rng.randrange(columns)] = cells[1]
    diagonal = draw(st.sampled_from(diagonals))
    oracle = grid_oracle(costs, diagonal)
    return Grid(costs, diagonal), oracle, *rng.choices(list(oracle), k=2)


@st.composite
def graphs(draw):
    """(graph, oracle, start, goal), with parallel edges, self-loops and zero costs."""
    rng, directed = draw(st.randoms(use_true_random=True)), draw(st.booleans())
    size = draw(st.sampled_from([0, 5, 10, 20, 30]))
    edges = [(*rng.choices(VERTICES, k=2), rng.randrange(10)) for _ in range(size)]
    oracle = graph_oracle(edges, directed, VERTICES)
    return Graph(edges, directed, oracle), oracle, *rng.choices(list(oracle), k=2)


problems = grids() | graphs()
options = st.fixed_dictionaries(
    {
        "weight": st.sampled_from([1, 0, 2.5]),
        "ties": st.sampled_from(["smaller-h", "first-in"]),
        "reopen": st.booleans(),
        "stop_early": st.sampled_from([False, False, True]),
    }
)
randoms = st.randoms(use_true_random=True)


def assert_walks(found, oracle, start, goal):
    if found.cost == math.inf:
        assert found.path == []
        assert not nx.has_path(oracle, start, goal)
    else:
        assert (found.path[0], found.path[-1]) == (start, goal)
        assert nx.path_weight(oracle, found.path, "weight") == found.cost


@seeded
@given(problems)
def test_neighbours(problem):
    space, oracle, _, _ = problem
    for vertex in oracle:
        expected = [(to, cost) for _, to, cost in oracle.out_edges(vertex, data="weight")]
        assert sorted(space.neighbours(vertex), key=repr) == sorted(expected, key=repr)


@seeded
@given(problems, st.sampled_from([astar, dijkstra]))
def test_defaults_find_the_cheapest_path(problem, search):
    space, oracle, start, goal = problem
    found = search(space, start, goal)
    assert found.cost == cheapest(oracle, start, goal)
    assert_walks(found, oracle, start, goal)


@seeded
@given(problems, randoms, st.sampled_from([1, 2]))
def test_any_admissible_heuristic_is_within_its_weight_of_the_cheapest(problem, rng, weight):
    space, oracle, start, goal = problem
    true = nx.single_source_dijkstra_path_length(oracle.reverse(), goal)
    h = {vertex: rng.choice([0, true.get(vertex, math.inf)]) for vertex in oracle}
    found = astar(space, start, goal, heuristic=h.get, weight=weight)
    assert found.cost <= weight * cheapest(oracle, start, goal)
    assert_walks(found, oracle, start, goal)


@seeded
@given(problems)
def test_distances(problem):
    space, oracle, source, _ = problem
    for reverse, graph in (False, oracle), (True, oracle.reverse()):
        expected = nx.single_source_dijkstra_path_length(graph, source)
        assert distances(space, source, reverse=reverse) == expected


def by_scanning(space, start, goal, h, weight, ties, reopen, stop_early):
    """The rules of the search, restated over a plain dictionary of open vertices."""
    clock, best, closed = count(), {start: 0}, []
    waiting = {start: next(clock)}

    def entry(vertex):
        return vertex, best[vertex], weight * h[vertex], best[vertex] + weight * h[vertex]

    def rank(vertex):
        *_, estimate, f = entry(vertex)
        return f, estimate if ties == "smaller-h" else 0, waiting[vertex]

    while waiting:
        vertex = min(waiting, key=rank)
        del waiting[vertex]
        reopened, improved = vertex in closed, []
        closed.append(vertex)
        for to, cost in [] if vertex == goal else space.neighbours(vertex):
            old = best.get(to, math.inf)
            if best[vertex] + cost < old and (reopen or to not in closed):
                best[to], waiting[to] = best[vertex] + cost, next(clock)
                improved.append((*entry(to), old))
        done = vertex == goal or (stop_early and goal in best) or not waiting
        frontier = [entry(other) for other in sorted(waiting, key=rank)]
        yield (*entry(vertex), reopened, improved), frontier, done
        if done:
            return


@settings(seeded, max_examples=300)
@given(problems, randoms, options)
def test_every_step_follows_the_rules_and_flat_out_agrees(problem, rng, options):
    space, oracle, start, goal = problem
    h = {vertex: rng.randrange(12) for vertex in oracle}
    search = Search(space, start, goal, heuristic=h.get, trace=True, **options)
    steps = [(step, search.frontier(), search.done) for step in search]
    assert steps == list(by_scanning(space, start, goal, h, **options))

    found = astar(space, start, goal, heuristic=h.get, trace=True, **options)
    assert found == search.result()
    assert found.expanded == len(steps)
    assert_walks(found, oracle, start, goal)
    if isinstance(space, Grid):
        names = [(row, column) for row in range(space.rows) for column in range(space.columns)]
    else:
        names = space.vertices
    expanded, discovered, discovered_at = found.trace
    assert [names[number] for number in expanded] == [step.vertex for step, _, _ in steps]
    assert [(names[n], at) for n, at in zip(discovered, discovered_at, strict=True)] == [
        (start, 0),
        *(
            (improvement.vertex, at)
            for at, (step, _, _) in enumerate(steps, start=1)
            for improvement in step.improved
            if improvement.old_g == math.inf
        ),
    ]


@pytest.mark.parametrize("name", HEURISTICS)
@settings(seeded, max_examples=25)
@given(grids())
def test_a_heuristic_by_name_is_that_function(name, problem):
    grid, _, start, goal = problem
    by_name, by_function, by_call = (
        list(Search(grid, start, goal, heuristic=heuristic, weight=2))
        for heuristic in (name, HEURISTICS[name], lambda cell: HEURISTICS[name](cell, goal))
    )
    assert by_name == by_function == by_call


@pytest.mark.parametrize("cost", [1, 3, 0.5])
@seeded
@given(st.data())
def test_jump_point_search_finds_the_cheapest_path(cost, data):
    cells = (None, cost, cost, cost)
    grid, oracle, start, goal = data.draw(grids(cells, diagonals=(SQRT2, 1, 2), side=12))
    found = jump_point_search(grid, start, goal)
    assert found.cost == cheapest(oracle, start, goal)
    assert_walks(found, oracle, start, goal)
