"""Ordered sets, cells and tracing."""

import abc
import copy
import operator
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepthrough import Program
from stepthrough.running.cells import fresh_names, run_cell
from stepthrough.running.sets import OrderedFrozenSet, OrderedSet

ITEMS = st.lists(st.sampled_from([0, 1, 8, "a", "b", (1, 2), None]), max_size=6)
NAMES = "or", "and", "sub", "xor"
OPERATORS = [getattr(operator, f"__{kind}{name}__") for kind in ("", "i") for name in NAMES]
METHODS = ["union", "intersection", "difference", "symmetric_difference"]
METHODS += ["update", *(f"{name}_update" for name in METHODS[1:])]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(ITEMS, ITEMS)
def test_sets_hold_what_built_in_sets_do_in_order_of_insertion(first, second):
    def check(ours, theirs):
        assert ours == theirs
        # An intersection may follow its smaller operand.
        orders = [
            [x for x in dict.fromkeys(items) if x in theirs] for items in (first + second, second)
        ]
        assert list(ours) in orders[: 1 + (theirs <= set(first) & set(second))]

    for operate in OPERATORS:
        for kind in (OrderedSet, OrderedFrozenSet):
            check(operate(kind(first), kind(second)), operate(set(first), set(second)))
    for method in METHODS:
        ours, theirs = OrderedSet(first), set(first)
        results = getattr(ours, method)(iter(second)), getattr(theirs, method)(second)
        check(*((ours, theirs) if results[1] is None else results))


def test_sets_pass_for_built_in_ones():
    ours = OrderedSet("cab")
    assert isinstance({1}, OrderedSet) and isinstance(ours, set)
    assert not isinstance(ours, OrderedFrozenSet)
    assert [repr(x) for x in (ours, OrderedSet(), OrderedFrozenSet([1]))] == [
        "{'c', 'a', 'b'}",
        "set()",
        "frozenset({1})",
    ]
    assert list(copy.deepcopy(ours)) == list(pickle.loads(pickle.dumps(ours))) == list("cab")
    assert {OrderedFrozenSet("ab"): 1}[frozenset("ba")] == 1


def test_sets_can_be_subclassed_and_mixed_with_built_in_ones():
    class Named(OrderedSet, abc.ABC):
        def __init__(self, name):
            self.name = name

    named = Named("n")
    named.update("ba")
    assert (list(named | {"c"}), list(named.copy())) == (list("bac"), list("ba"))
    assert (copy.deepcopy(named).name, list(copy.deepcopy(named))) == ("n", list("ba"))
    assert OrderedSet.union({1}, [2]) == {1, 2}


def run(source):
    printed = []
    return run_cell(source, 0, fresh_names({}), printed.append), "".join(printed)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("'é', {9, 1, *{8: 0}}", "('é', {9, 1, 8})"),
        ("{x for x in (\n 9,\n 1) if x in{9,1}}", "{9, 1}"),
        ("{frozenset({2, 1})}", "{frozenset({2, 1})}"),
        ("{'b': 0, 'a': 0}.keys()-{'z'}|{3}", "{'a', 'b', 3}"),
        ("{9, 1}&{1: 0}.keys()", "{1}"),
        ("set = 3\n{set}, {}, '{1}'", "({3}, {}, '{1}')"),
        ("x = 1", ""),
    ],
)
def test_a_cells_last_expression(source, shown):
    assert run(source)[0] == {"text": shown}


def test_output_is_capped():
    lines = run("for n in range(9999): print(n)")[1].splitlines()
    assert lines[1999] == "1999"
    assert lines[-1].startswith("[Output stops here") and len(lines) < 2004
    assert 100_000 < len(run("print('x' * 10**6)")[1]) < 100_200


def test_tracing_counts_statements_and_copies_variables():
    program = Program(
        [
            "LIMIT = 2",
            "def f():\n    rows = [\n        [n] for n in range(LIMIT)\n    ]\n"
            "    rows[0].append(9)\n    return rows",
        ]
    )
    result, moments = program.trace(program["f"])
    assert [(moment.line, moment.variables) for moment in moments] == [
        (2, {}),
        (5, {"rows": [[0], [1]]}),
        (6, {"rows": result}),
    ]
    endless = Program(["def f():\n    while True:\n        x = 1"])
    with pytest.raises(ValueError, match="Does it end"):
        endless.trace(endless["f"])
