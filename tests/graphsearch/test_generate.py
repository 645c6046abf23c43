import math

import pytest

from graphsearch import SearchError, distances, random_graph


@pytest.mark.parametrize(("columns", "rows"), [(9, 7), (5, 4), (20, 15), (2, 1)])
@pytest.mark.parametrize("seed", range(3))
def test_geometry_costs_and_heuristic(seed, columns, rows):
    world = random_graph(seed, columns, rows)
    graph, positions = world.graph, world.positions
    assert graph.vertices == list(range(columns * rows))
    assert (world.start, world.goal) == (rows // 2 * columns + 1, (rows // 2 + 1) * columns - 2)
    assert len(distances(graph, 0)) == columns * rows
    h = world.heuristic(world.goal)
    for vertex, (x, y) in enumerate(positions):
        row, column = divmod(vertex, columns)
        assert max(abs(x - 40 - 80 * column), abs(y - 40 - 80 * row)) <= 24
        assert h(vertex) == math.floor(math.dist((x, y), positions[world.goal]) / 20)
    for a, b, cost in graph.edges:
        assert cost == math.ceil(math.dist(positions[a], positions[b]) / 20)
        assert abs(h(a) - h(b)) <= cost


def test_three_squares_in_ten_have_a_diagonal():
    diagonals = len(random_graph(0, 51, 51).graph.edges) - 2 * 50 * 51
    assert diagonals / 50**2 == pytest.approx(0.3, abs=0.03)


def test_the_seed_decides_the_graph():
    first, again, other = (random_graph(seed).graph.edges for seed in (1, 1, 2))
    assert first == again != other


def test_too_small():
    with pytest.raises(SearchError, match="at least 2 columns and 1 row, not 1 and 7"):
        random_graph(0, columns=1)
