"""Places held for demos, live cells and values."""

import pytest

from site_builder.markup import CellSlot, DemoSlot, ValueSlot, fill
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
    markers = [slot.marker for slot in document.slots]
    assert document.problems == []
    assert document.slots == [
        ValueSlot("cost", 4, markers[0]),
        ValueSlot("a * b", 7, markers[1]),
        DemoSlot("grid", "rows:\n  - 1\n", 8, markers[2]),
        CellSlot("", "if a:\n\tb", 14, markers[3]),
        CellSlot("second", "", 18, markers[4]),
    ]
    names = {marker: f"@{number}" for number, marker in enumerate(markers)}
    assert fill(document.title, names) == fill(document.title_html, names) == "Cost @0"
    assert fill(document.html, names).startswith(
        "<ol><li>One\n@1, not <code>{python} c</code>\n@2\n</li>\n<li>Two\n</li>\n</ol>\n@3\n@4\n"
    )
    assert fill(document.sections[0].text, names).startswith("One @1, not {python} c Two ```demo")


def test_a_marker_cannot_be_typed():
    marker = page("`{python} 1`").slots[0].marker
    entities = "".join(f"&#{ord(character)};" for character in marker)
    document = page(f"`{{python}} 1` {marker} {entities} <b>{entities}</b> [a]({entities})")
    assert document.html.count(marker) == document.summary.count(marker) == 1


def test_a_replacement_is_not_filled_again():
    document = page("`{python} 1` `{python} 2`")
    first, second = (slot.marker for slot in document.slots)
    assert fill(document.summary, {first: second, second: "2"}) == f"{second} 2"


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
