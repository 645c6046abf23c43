"""Making grids from rows, text, masks and map files."""

import re

import pytest

from graphsearch import SQRT2, Grid, GridError, astar, jump_point_search
from tests.graphsearch.oracles import MAPS, NO_MAPS, scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"


def test_parse():
    grid = Grid.parse("\n  1.9\r\n\t#23 ")
    assert (grid.rows, grid.columns, grid.mask()) == (2, 3, b"\1\1\1\0\1\1")
    assert [grid.cost((r, c)) for r in range(2) for c in range(3)] == [1, 1, 9, None, 2, 3]


def test_neighbours_come_up_down_left_right_then_diagonally():
    assert Grid.parse("123 456 789", diagonal=2).neighbours((1, 1)) == [
        ((0, 1), 2),
        ((2, 1), 8),
        ((1, 0), 4),
        ((1, 2), 6),
        ((0, 0), 2),
        ((0, 2), 6),
        ((2, 0), 14),
        ((2, 2), 18),
    ]


def test_a_mask_is_copied():
    mask = bytearray(b"\1\1\0\1\1\1")
    grid = Grid.from_mask(mask, 3)
    mask[0] = 0
    assert (grid.rows, grid.diagonal, grid.mask()) == (2, SQRT2, b"\1\1\0\1\1\1")
    assert grid.neighbours((0, 1)) == [((1, 1), 1), ((0, 0), 1), ((1, 0), SQRT2)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Grid.parse("111 11"), "row 1 (counting from 0) has 2 cells, but row 0 has 3"),
        (lambda: Grid.parse("111 110"), "row 1 has '0' in column 2"),
        (lambda: Grid.parse(" \n"), "at least one row"),
        (lambda: Grid([[]]), "at least one row and one column"),
        (lambda: Grid([1, 2]), "a list of rows"),
        (lambda: Grid([[1]], diagonal=0.5), "diagonal is 0.5"),
        (lambda: Grid([[1]], diagonal=True), "diagonal is True"),
        (lambda: Grid.from_mask(b"\1\1\1", 2), "3 cells do not make whole rows of 2"),
        (lambda: Grid.from_mask(b"\1\2", 2), "byte 1 of the mask is 2"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(GridError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    "text",
    [MAP, MAP.rstrip(), "\ufeff" + MAP.replace("\n", "\r\n"), MAP.replace("\n", " \t\n") + "\n \n"],
)
def test_movingai(text):
    grid = Grid.from_movingai(text, max_side=4)
    assert (grid.columns, grid.diagonal, grid.mask()) == (4, SQRT2, b"\1\1\1\0\0\0\0\1")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (MAP, "", "line 1: a Moving AI map has 'type octile' here, not ''"),
        ("type octile", "version 1", "line 1: a Moving AI map has 'type octile' here"),
        ("height 2", "height two", "line 2: a Moving AI map has 'height' and a whole number"),
        ("height 2", "height " + "9" * 5000, "line 2: a Moving AI map has 'height'"),
        ("height 2", "height 0", "line 2: the height is 0; it must be from 1 to 1024"),
        ("width 4", "width 1025", "line 3: the width is 1025; it must be from 1 to 1024"),
        ("map\n", "", "line 4: a Moving AI map has 'map' here, not '.GS@'"),
        ("OTW.", "OTé.", "line 6: 'é' is not a cell"),
        ("OTW.", "OTW", "line 6: the row has 3 cells, but the width is 4"),
        ("OTW.", "", "line 6: the map ends after 1 of its 2 rows"),
        ("OTW.", "OTW.\n....", "line 7: the map goes on past its height of 2"),
    ],
    ids=lambda text: text[:20],
)
def test_movingai_errors_give_the_line(old, new, message):
    with pytest.raises(GridError, match=re.escape(message)):
        Grid.from_movingai(MAP.replace(old, new), max_side=1024)


@pytest.mark.skipif(not MAPS.is_dir(), reason=NO_MAPS)
@pytest.mark.parametrize("file", sorted(MAPS.glob("*.map")), ids=lambda file: file.stem)
@pytest.mark.parametrize(("search", "count"), [(astar, 4), (jump_point_search, 25)])
def test_listed_lengths(file, search, count):
    grid = Grid.from_movingai(file.read_bytes().decode())
    for scenario in scenarios(file, count):
        assert scenario.accepts(search(grid, scenario.start, scenario.goal).cost), scenario
