"""The examples in docs/markdown.md do what the page says."""

import re
from pathlib import Path

from tests.site_builder.markup.helpers import ORACLE, page

REFERENCE = (Path(__file__).parents[3] / "docs" / "markdown.md").read_text("utf-8")


def test_the_examples_convert():
    examples = [token.content for token in ORACLE.parse(REFERENCE) if token.info == "markdown"]
    documents = [page(text) for text in [*examples, REFERENCE]]
    assert [problem for document in documents for problem in document.problems] == []
    html = "".join(document.html for document in documents[:-1])
    for name in ["code", "table", "footnote", "callout tip", "task", "image", "math", "term open"]:
        assert f'class="{name}"' in html


def test_the_anchors_are_as_listed():
    rows = re.findall(r"^\| `(## .*)` \| `#(.*)` \|$", REFERENCE, re.MULTILINE)
    assert rows
    for heading, anchor in rows:
        assert page(heading).ids == {anchor}
