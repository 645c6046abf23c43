"""What a picture shades, dims and labels is what the program means."""

import pytest

from tests.stepthrough.drawn import Diagram, has, visible
from tests.stepthrough.test_trace import END, at_step, pictures

ROADS = "x = {0: {1: 4, 2: 7}, 1: {2: 5}, 2: {}}\n"


@pytest.mark.parametrize(
    ("source", "green"),
    [
        ("seen = set()\nseen.add(1)", ["1"]),
        ("seen, v = [], 2\nif v not in seen:\n    seen.append(v)", ["2"]),
        ("seen = [False] * 3\nseen[2] = True", ["2"]),
        ("route = []\nroute.append(2)", []),
        ("rest = {0, 1} - {0}", []),
    ],
)
def test_a_graph_shades_what_has_been_visited(source, green):
    assert Diagram(pictures(at_step(ROADS + source, END))["x"]).toned("green") == green


def test_a_vertexs_own_edges_are_not_taken_for_distances():
    source = ROADS + "near = x[0]\nnear[1] = 6\nfar = {}\nfar[2] = 9"
    labels = Diagram(pictures(at_step(source, END))["x"]).labels
    assert [label.text for label in labels if has(label, "t-blue")] == ["9"]


def test_a_heap_sort_dims_what_has_left_the_heap():
    source = """
    def sink(x, i, size):
        child = 2 * i + 1
        if child < size:
            return x[child]
    def sort(x):
        sink(x, 0, 3)
        done = True
    x = [9, 5, 7, 1, 2]
    sort(x)
    """

    def dimmed(sentence):
        tree = next(e for e in visible(at_step(source, sentence)) if e.get("data-shape") == "tree")
        return Diagram(tree).toned("muted")

    assert dimmed("sink returns 5.") == dimmed("done becomes True. sort returns.") == ["1", "2"]
    assert dimmed(END) == []


def test_a_bucket_that_is_a_list_object_leads_to_its_chain():
    source = """
    class Link:
        def __init__(self, key, next):
            self.key, self.next = key, next
    class Bucket:
        def __init__(self, first):
            self.tail, self.first = first and first.next, first
    x = [Bucket(None), Bucket(Link(5, Link(7, None)))]
    """
    drawn = pictures(at_step(source, END))
    assert Diagram(drawn["x"]).texts == ["Bucket()", "→5"]
    (chain,) = (each for each in drawn.values() if each.get("data-shape") == "chain")
    assert Diagram(chain).pointers().keys() == {"x[1]"}


def test_a_bound_that_starts_as_the_length_is_a_pointer():
    source = "x = [5, 6, 7]\nn = len(x)\ni, j = 0, len(x)\nm = (i + j) // 2\nx[m]\nj = m"
    assert Diagram(pictures(at_step(source, END))["x"]).pointers().keys() == {"i", "j", "m"}


def test_a_link_that_is_given_a_plain_value_draws_no_vertex():
    source = """
    class Stop:
        def __init__(self, name, size):
            self.name, self.size, self.twin, self.near = name, size, None, []
    a, b, c = Stop("a", 1), Stop("b", 2), Stop("c", 3)
    a.near, b.near, a.twin, b.twin = [c], [c], b, 1.5
    """
    (graph,) = (e for e in visible(at_step(source, END)) if e.get("data-shape") == "graph")
    assert sorted(Diagram(graph).texts) == ["a", "b", "c"]
