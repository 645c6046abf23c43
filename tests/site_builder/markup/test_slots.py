"""Places held for demos, live cells and values."""

import pytest

from site_builder.markup.fences.cell import Cell
from site_builder.markup.fences.demo import Demo
from site_builder.markup.values import Value
from tests.site_builder.markup.helpers import page

ARTICLE = """\
# Cost `{python} cost`

1. One
   `{python} a * b`, not ``{python} c``
   ```demo grid
   rows:
     - 1
   ```
2. Two

```python live
if a:
\tb
```
~~~python live second
~~~
````markdown
```demo shown
```
````
"""


def test_slots_in_order_with_their_lines():
    document = page(ARTICLE, first_line=4)
    assert document.problems == []
    assert [(type(part), part.line, part.id, part.cells_above) for part in document.live] == [
        (Value, 4, "", 0),
        (Value, 7, "", 0),
        (Demo, 8, "grid", 0),
        (Cell, 14, "cell-1", 0),
        (Cell, 18, "second", 1),
    ]
    _, product, grid, first, second = document.live
    assert (product.expression, grid.options) == ("a * b", {"rows": ([1], None)})
    assert (first.source, second.source) == ("if a:\n\tb", "")
    assert (document.title, document.title_html, document.title_id) == (
        "Cost @0",
        "Cost @0",
        "cost",
    )
    assert document.html.startswith("<ol><li>One\n@1, not <code>{python} c</code>\n@2</li>")
    assert document.sections[0][3].startswith("One @1, not {python} c @2 Two")


def test_a_value_fills_every_place_that_text_can_be():
    document = page("![a `{python} 1`](p.png) [`{python} 2`](b.md)[^n]\n\n[^n]: `{python} 3`")
    assert document.html.startswith('<p><img src="p.png" alt="a @0"> <a href="b.md">@1</a>')
    assert '<li id="fn:1"><p>@2 <a' in document.html
    assert document.summary == "@1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```demo grid\nrows: 1", "This fence is never closed."),
        ("- ```python live\n  1\n\nText", "This fence is never closed."),
        ("```demo grid\n\nText\n\n```python\n1\n```", "This fence is never closed."),
        ("```demo\n```", "A demo fence takes one name."),
        ("```demo a b\n```", "A demo fence takes one name."),
        ("```python live a b\n```", "A live fence takes at most one name."),
    ],
)
def test_bad_fences(text, message):
    [problem] = page("Text\n\n" + text, first_line=3).problems
    assert (problem.file, problem.line, problem.message) == ("a.md", 5, message)
