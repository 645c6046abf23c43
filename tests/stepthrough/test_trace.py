"""What a trace says and marks, and that looking changes nothing."""

import contextlib
import io
from textwrap import dedent

import pytest

from tests.stepthrough.drawn import Diagram, has, scenes, sentences, traced, visible


def at_step(source, sentence, **options):
    run = traced(dedent(source), **options)
    said = sentences(run)
    assert sentence in said
    return next(scene for step, scene in enumerate(scenes(run)) if said[step] == sentence)


def pictures(scene):
    return {
        element.get("aria-label").partition(":")[0]: element
        for element in visible(scene)
        if element.get("data-shape") not in (None, "stack")
    }


NOSY = """
import weakref
from collections import defaultdict
calls = []
class Nosy:
    def __repr__(self): calls.append("repr")
    def __eq__(self, other): calls.append("eq")
    def __hash__(self): return 1
    def __len__(self): calls.append("len"); return 1
    def __iter__(self): calls.append("iter")
    def __getattr__(self, name): calls.append(name)
    def __getitem__(self, key): calls.append("item")
    def __del__(self): print("gone")
    @property
    def size(self): calls.append("size"); return 3
    @property
    def __class__(self): calls.append("class"); return list
class Listy(list):
    def __iter__(self): calls.append("list iter"); return super().__iter__()
    def __len__(self): calls.append("list len"); return 0
class Dicty(dict):
    def keys(self): calls.append("keys")
    def __missing__(self, key): calls.append("missing"); return 0
thing, row, table, groups = Nosy(), Listy([1, 2]), Dicty(a=1), defaultdict(list)
numbers, pairs = iter([1, 2, 3]), (n for n in "ab")
held = [0] * 300
held[5] = thing
held[5] = 0
if thing.size > 2 and table["b"] == 0 or groups["never"]:
    row.append(3)
watch = weakref.ref(thing)
del thing
print(watch(), calls, list(numbers), list(pairs), dict(groups))
"""


def test_looking_never_changes_the_program():
    with contextlib.redirect_stdout(io.StringIO()) as plain:
        exec(NOSY, {"__name__": "__main__"})
    run = traced(NOSY)
    assert run.printed == plain.getvalue()
    assert run.printed == "gone\nNone ['size', 'missing'] [1, 2, 3] ['a', 'b'] {}\n"
    assert "row gains 3." in sentences(run)


def test_a_step_marks_and_says_what_was_read_and_changed():
    source = """
    dp = [[0, 1, 2, 3], [0, 0, 0, 0], [0, 0, 7, 0]]
    i, j = 2, 3
    dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])
    """
    cells = [e for e in visible(at_step(source, "dp[2][3] becomes 7.")) if e.tag == "td"]
    assert [cell.text for cell in cells if has(cell, "t-blue")] == ["0", "7"]
    assert [cell.text for cell in cells if has(cell, "t-current")] == ["7"]
    assert {"i", "j"} <= {cell.text for cell in cells}


def test_what_a_short_circuit_skips_is_not_read():
    source = "row = [5, 6]\nj = -1\nif j >= 0 and row[j] > 0:\n    pass"
    scene = at_step(source, "“j >= 0 and row[j] > 0” is false: -1 < 0.")
    assert Diagram(pictures(scene)["row"]).toned("blue") == []


def test_pointers_stand_under_what_they_index():
    source = """
    def find(row, low, high, wanted):
        mid = (low + high) // 2
        if row[mid] < wanted:
            low = mid + 1
        return low
    find([10, 20, 30, 40, 50, 60], 0, 5, 3)
    """
    row = Diagram(pictures(at_step(source, "mid becomes 2."))["row"])
    under = {name: row.nearest(at)[1].text for name, at in row.pointers().items()}
    assert under == {"low": "10", "mid": "30", "high": "60"}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("a = [1, 2]\na[0], a[1] = a[1], a[0]", "a[0] and a[1] swap."),
        ("a = [1, 2]\na[0] = 1", "a[0] stays 1."),
        ("a = [1] * 500\nn = 1\na[400] = True", "a[400] becomes True."),
        ("d = {'a': 1}\nd['b'] = d.pop('a')", "d loses 'a' and d['b'] becomes 1."),
        ("a, b = [1], []\nb.append(a.pop())", "a loses 1 and b gains 1."),
        ("s = {1}\ns |= {2}", "s gains 2."),
        ("a = []\na.append(a)", "a gains [[[[[[[[[[[[[[[[[[[[[[…]]]]]]]]]]]]]]]]]]]]]]."),
        ("n = 7 ** 9000", "n becomes 1e7606…."),
        ("print('<b>', end='')", "It prints “<b>”."),
        ("for n in (1, 2): x = n", "n becomes 2 and x becomes 2."),
        ("def f():\n    global n\n    n = 2\nf()", "n becomes 2. f returns."),
        ("import sys\nsys.exit(0)", "The program has ended."),
        ("import numpy as np\nm = np.eye(2)\nm[0, 1] = 2.5", "m[0][1] becomes 2.5."),
        ("from queue import Queue\nq = Queue()\nq.put(4)", "q.queue gains 4."),
        ("match 3:\n    case 2:\n        x = 0\n    case n:\n        x = 1", "x becomes 1."),
    ],
)
def test_words(source, said):
    assert said in sentences(traced(source))


def test_numpy_arrays_are_arrays_and_tables():
    scene = at_step("import numpy as np\nv = np.arange(3)\nm = np.eye(2)", "The program has ended.")
    assert {n: e.get("data-shape") for n, e in pictures(scene).items()} == {
        "v": "array",
        "m": "table",
    }


def test_a_program_that_raises_ends_where_it_went_wrong():
    run = traced("def f(row):\n    return row[3]\nf([1])\nprint('never')")
    assert sentences(run)[-2:] == [
        "This line raises IndexError: list index out of range",
        "The program stops with IndexError: list index out of range",
    ]
    *_, scene = scenes(run)
    assert "row" in pictures(scene)
    assert [e.get("data-line") for e in scene.iter() if has(e, "pointer")] == ["2"]


@pytest.mark.parametrize(
    ("source", "least", "ending"),
    [
        (
            "n = 0\nwhile True:\n    n += 1",
            20_000,
            "limit of 25,000. The program stops with Endless",
        ),
        ("def f(n):\n    return f(n + 1)\nf(0)", 500, "RecursionError"),
        ("a = [0] * 900_000\nfor n in range(999):\n    a[n] = 1", 40, "too large"),
    ],
)
def test_past_a_limit_the_steps_so_far_are_shown(source, least, ending):
    run = traced(source)
    assert run.steps > least
    assert ending in run.sentence()


def test_large_values_are_shortened_round_the_change():
    source = """
    class Node:
        def __init__(self, key, left=None, right=None):
            self.key, self.left, self.right = key, left, right
    class Cell:
        def __init__(self, key, next):
            self.key, self.next = key, next
    def build():
        def tree(a, b):
            key = (a + b) // 2
            return Node(key, tree(a, key), tree(key + 1, b)) if a < b else None
        cells = [None]
        for key in range(300):
            cells.append(Cell(key, cells[-1]))
        return tree(0, 500), cells[-1], cells[150]
    root, head, middle = build()
    leaf = root.right.left.right.left.right.left.right
    row, grid = list(range(1000)), [[0] * 80 for _ in range(80)]
    row[640] = -1
    grid[50][60] = -1
    """
    scene = at_step(source, "grid[50][60] becomes -1.", skip=["build"])
    texts = [element.text for element in visible(scene) if element.text]
    assert {"639", "641", "999", "50", "60", "149", "leaf", "middle", "…"} <= {*texts}
    assert len(texts) < 500


@pytest.mark.parametrize(
    ("value", "shape", "label"),
    [
        ("[1, 2, 3]", "tree", "x: 1(2, 3)"),
        ("[0, 0, 1, 3]", "tree", "x: 0(1(2)); 3"),
        ("{'a': None, 'b': 'a'}", "tree", "x: a(b)"),
        ("[3, 1]", "bars", "x: [3, 1]"),
        ("[[0, 4], [0, 0]]", "graph", "x: 0 → 1 (4)"),
        ("[('a', 'b', 2)]", "graph", "x: a – b (2)"),
        ("{'a': ['b'], 'b': ['a']}", "mapping", "x: {'a': ['b'], 'b': ['a']}"),
        ("['ab', 'cd']", "table", "x: ['ab', 'cd']"),
    ],
)
def test_an_author_can_choose_the_picture(value, shape, label):
    drawn = pictures(at_step(f"x = {value}", "The program has ended.", shapes={"x": shape}))["x"]
    assert (drawn.get("data-shape"), drawn.get("aria-label")) == (shape, label)


@pytest.mark.parametrize(
    ("source", "label"),
    [
        ("x = [0, 2, 3, 6, 9, 5]\ni = 2\nup, down = x[i // 2], x[2 * i]", "x: 2(3(9, 5), 6)"),
        ("x = ['a', ['b', [], []], None]", "x: a(b, –)"),
        ("import ctypes\nx = (ctypes.py_object * 2)()\nx[0] = 5", "x: [5, None]"),
    ],
)
def test_other_ways_to_keep_a_structure(source, label):
    scene = at_step(source, "The program has ended.")
    assert label in [element.get("aria-label") for element in visible(scene)]


END = "The program has ended."
JOB = """
class Job:
    def __init__(self, due, name):
        self.due, self.name = due, name
"""


def shapes_of(source, name, **options):
    return {
        element.get("data-shape")
        for scene in scenes(traced(source, **options))
        for element in visible(scene)
        if element.get("aria-label", "").startswith(f"{name}: ")
    }


@pytest.mark.parametrize(
    ("source", "is_heap"),
    [
        ("import heapq\nx = []\ndef put(n): heapq.heappush(x, n)\nput(1)", True),
        ("import heapq\nx = [[4, 'a']]\nheapq.heappush(x, [2, 'b'])", True),
        ("import heapq\ndef unused(x): heapq.heapify(x)\nx = [2, 1]", False),
        ("import heapq\ndef tidy(x): heapq.heapify(x)\ntidy([])\nx = [2, 1]", False),
        ("def up(i): return (i - 1) // 2\nx = [1, 5, 2, 6]", False),
        ("def up(i): return (i - 1) // 2\nx = [1, 5, 2, 6]\nup(3)", False),
        ("def up(i): return (i - 1) // 2\nx = [1, 5, 2, 6]\nj = up(3)\nx[j]", True),
        (JOB + "x = [Job(n, 'a') for n in (1, 5, 2, 6)]\nup = (len(x) - 1) // 2\nx[up]", True),
        (JOB + "x = [Job(n, 'a') for n in (5, 1, 2, 6)]\nup = (len(x) - 1) // 2\nx[up]", False),
    ],
)
def test_a_list_is_a_heap_only_if_the_run_treats_it_as_one(source, is_heap):
    *_, scene = scenes(traced(source))
    drawn = [e for e in visible(scene) if e.get("aria-label", "").startswith("x: ")]
    assert {e.get("data-shape") for e in drawn} == ({"tree", "array"} if is_heap else {"array"})


def test_a_skipped_function_still_tells_of_a_heap():
    source = "def up(i): return (i - 1) // 2\nx = [1, 5, 2, 6]\nj = up(3)\nx[j]"
    assert shapes_of(source, "x", skip=["up"]) == {"tree", "array"}


def test_objects_that_know_only_their_parents_are_a_forest():
    source = """
    class Member:
        def __init__(self, name):
            self.name, self.parent = name, self
    a, b, c, d = map(Member, "abcd")
    b.parent = c.parent = a
    d.parent = c
    d.parent = a
    """
    run = traced(dedent(source))
    labels = [e.get("aria-label") for s in scenes(run) for e in pictures(s).values()]
    assert labels[-4:-1] == ["a: a(b, c); d", "a: a(b, c(d))", "a: a(b, c, d)"]


def test_an_edge_object_gives_its_weight():
    source = JOB + "x = {'a': {'b': Job(7, 'road')}, 'b': {}}"
    assert pictures(at_step(source, END))["x"].get("aria-label") == "x: a → b (7)"


def test_a_look_at_the_last_letter_does_not_spell_out_a_word():
    assert shapes_of("x = 'owls'\nis_plural = x[-1] == 's'", "x") == set()


def test_private_fields_go_by_their_written_names():
    source = """
    class Ring:
        def __init__(self):
            self.__slots, self.__at, self.load = [7, 8, 9], 1, 1 / 3
        def peek(self):
            return self.__slots[self.__at]
    class Wider(Ring):
        pass
    ring = Wider()
    ring.peek()
    """
    drawn = pictures(at_step(source, "Ring.peek returns 8."))
    row = Diagram(drawn["ring.__slots"])
    assert (row.toned("blue"), list(row.pointers())) == (["8"], ["__at"])
    assert "0.3333" in Diagram(drawn["ring, self"]).texts


def test_a_set_that_grows_marks_only_its_new_member():
    source = "x = set()\nfor n in (8, 16, 1, 2, 3):\n    x.add(n)"
    assert Diagram(pictures(at_step(source, "x gains 3."))["x"]).toned("current") == ["3"]


LINKS = """
class Link:
    def __init__(self, key, next):
        self.key, self.next = key, next
    def after(self):
        return self.next
def walk(head):
    here = head
    here.after()
def stop(head):
    return 0
head = Link(1, Link(2, None))
walk(head.next)
stop(None)
"""


@pytest.mark.parametrize(
    ("sentence", "labels"),
    [("Call Link.after().", {"head", "here", "self"}), ("Call stop(head=None).", set())],
)
def test_labels_outlast_a_getter_and_give_way_to_a_local_of_their_name(sentence, labels):
    (chain,) = pictures(at_step(LINKS, sentence)).values()
    assert Diagram(chain).pointers().keys() == labels


def test_a_graph_of_objects_comes_first_and_shows_infinity_and_a_callers_labels():
    source = """
    import sys
    grid = [[0, 1], [1, 0]]
    class Town:
        def __init__(self, name):
            self.name, self.roads, self.far = name, [], sys.maxsize
        def start(self):
            self.far = 0
    a, b = Town("A"), Town("B")
    a.roads.append(b)
    b.roads.append(a)
    a.start()
    """
    scene = at_step(source, "self.far becomes 0. Town.start returns.")
    graph = Diagram(pictures(scene)["Town"])
    assert {"∞", "0", "self", "b"} <= {label.text for label in graph.labels}
    orders = [e.get("style") for e in visible(scene) if e.get("style", "").startswith("order")]
    assert orders == ["order:-1", "order:-2"]


def test_a_list_of_boards_is_compact():
    scene = at_step("x = [[['.', 'K'], ['K', '.']]]", END)
    assert [e.text for e in visible(scene) if e.tag == "td" and e.text] == ["[.K]", "[K.]"]


def test_watch_hide_and_skip():
    source = "def make():\n    return [1]\na, b, n = make(), [2], 3"
    end = "The program has ended."
    assert pictures(at_step(source, end, watch=["a"])).keys() == {"a"}
    assert pictures(at_step(source, end, hide=["a"])).keys() == {"b"}
    assert "Call make()." in sentences(traced(source))
    assert "Call make()." not in sentences(traced(source, skip=["make"]))


def test_the_still_picture_is_never_an_empty_last_frame():
    run = traced("def main():\n    row = [3, 1, 2]\n    row.sort()\nmain()")
    assert 'aria-label="row: [1, 2, 3]"' in run.markup()
    assert 'class="panel picture diagram" hidden' not in run.markup()
