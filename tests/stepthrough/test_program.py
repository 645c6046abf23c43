"""Tracing the code of a cell."""

import pytest

from stepthrough import Program


def test_tracing_counts_statements_and_copies_variables():
    program = Program(
        "def f():\n    rows = [\n        [n] for n in range(LIMIT)\n    ]\n"
        "    rows[0].append(9)\n    return rows\nLIMIT = 2"
    )
    result, moments = program.trace(program["f"])
    assert [(moment.line, moment.variables) for moment in moments] == [
        (2, {}),
        (5, {"rows": [[0], [1]]}),
        (6, {"rows": result}),
    ]
    endless = Program("def f():\n    while True:\n        x = 1")
    with pytest.raises(ValueError, match="Does it end"):
        endless.trace(endless["f"])
