"""The examples in the reference and in docstrings give what they show."""

import doctest
import re
from pathlib import Path

import pytest

from graphsearch import graph, grid, search

REFERENCE = Path(__file__).parents[2] / "docs" / "engine.md"


def test_reference():
    # A closing fence would be read as expected output.
    text = re.sub(r"(?m)^```.*", "", REFERENCE.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, REFERENCE.name, str(REFERENCE), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("module", [graph, grid, search])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
