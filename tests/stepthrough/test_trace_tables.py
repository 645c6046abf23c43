"""Records, dicts of cells, and nodes that are lists or hold lists."""

from textwrap import dedent

import pytest

from tests.stepthrough.drawn import Diagram, has, scenes, traced, visible
from tests.stepthrough.test_trace import END, at_step, pictures, shapes_of


def rows(table):
    """Under the pointers: the headings, and then each row with its own."""
    lines = [line for line in visible(table) if line.tag == "tr"][1:]
    return [[cell.text or "" for cell in visible(line)][2:] for line in lines]


def toned(table, tone):
    return [cell.text for cell in visible(table) if has(cell, f"t-{tone}")]


def test_dicts_with_the_same_keys_are_rows_whatever_their_order():
    source = """
    x = [{"name": "Ada", "age": 36}, {"age": 41, "name": "Alan"}]
    x[1]["age"] += 1
    del x[0]["name"]
    """
    table = pictures(at_step(source, "x[1]['age'] becomes 42."))["x"]
    assert rows(table) == [["", "name", "age"], ["0", "Ada", "36"], ["1", "Alan", "42"]]
    assert toned(table, "current") == ["42"]
    table = pictures(at_step(source, END))["x"]
    assert rows(table) == [["", "age", "name"], ["0", "36", ""], ["1", "42", "Alan"]]


def test_a_dict_of_cells_is_a_table_that_keeps_its_size():
    source = """
    x = {}
    for r in range(3):
        for c in (1, 2, 3):
            x[r, c] = r * c + x.get((r - 1, c), 0)
    y = x[2, 1]
    """
    table = pictures(at_step(source, "x[(1, 2)] becomes 2."))["x"]
    assert rows(table) == [["", *"123"], ["0", *"000"], ["1", "1", "2", ""], ["2", "", "", ""]]
    assert toned(table, "current") == ["2"]
    assert toned(pictures(at_step(source, "y becomes 3."))["x"], "blue") == ["3"]


@pytest.mark.parametrize(
    ("source", "shape"),
    [
        ("x = {(n, n): n for n in range(9)}", "mapping"),
        ("x = [{'a': 1, 'b': 2}, {'a': 1, 'c': 2}]", "array"),
        ("x = {'p': {'a': 1, 'b': 2}, 'q': {'a': 3, 'b': 4}}", "table"),
        ("x = [1, [2, [3, None]]]", "chain"),
        ("x = [['a', [1, 2]], ['b', [3, 4]]]", "table"),
    ],
)
def test_what_only_resembles_one_is_left_as_it_is(source, shape):
    assert shapes_of(source, "x") == {shape}


def test_a_change_inside_a_cell_marks_the_cell():
    source = "x = [[['a', 1], ['b', 2]], None]\npair = x[0][1]\npair[1] = 3"
    assert toned(pictures(at_step(source, "pair[1] becomes 3."))["x"], "current") == ["['b', 3]"]


def test_a_loop_over_a_dicts_items_marks_each():
    source = "x = {'a': 1, 'b': 2}\nfor key, n in x.items():\n    pass"
    scene = at_step(source, "key becomes 'b' and n becomes 2.")
    assert Diagram(pictures(scene)["x"]).toned("blue") == ["2"]


def test_a_node_with_several_keys_shows_them_all():
    source = """
    class Page:
        def __init__(self, keys, parent=None):
            self.order, self.keys, self.parent, self.below = 2, keys, parent, []
    dropped, top = Page([9]), Page([4])
    top.below = [Page([1, 2], top), Page([7], top)]
    dropped.parent, dropped.below = top, top.below[:]
    del dropped
    """
    *_, scene = scenes(traced(dedent(source)))
    (tree,) = pictures(scene).values()
    assert (tree.get("data-shape"), Diagram(tree).texts) == ("tree", ["4", "1 2", "7"])


def test_a_callers_variable_is_never_lost_and_namesakes_are_told_apart():
    source = """
    def f(row):
        part = row[1:]
        return f(part) if part else 0
    row = [1, 2]
    f([3, 4])
    """
    texts = [element.text for element in visible(at_step(source, "Call f(row=[4])."))]
    assert {"part = [4]", "row", "row · Top level"} <= {*texts}


def test_the_last_index_of_a_loop_is_a_pointer():
    source = "x, i, last = [5, 6, 7], 0, 1\nwhile i <= last:\n    x[i] = 0\n    i += 1"
    assert Diagram(pictures(at_step(source, END))["x"]).pointers().keys() == {"i", "last"}
