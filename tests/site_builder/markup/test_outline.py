"""Titles, anchors, contents and the text for search."""

import pytest

from tests.site_builder.markup.helpers import page


def test_a_leading_h1_is_the_title():
    document = page("<!-- draft -->\n# A* & *B* </script>\n\n![](a.png)\n\nFirst\none.\n\nSecond.")
    assert document.title == "A* & B </script>"
    assert document.title_html == "A* &amp; <em>B</em> &lt;/script&gt;"
    assert document.ids == {document.title_id} == {"a--b-script"}
    assert document.summary == "First one."
    assert "<h1" not in document.html
    assert document.headings == []


def test_a_title_below_some_text_shows_once():
    document = page("Text\n\n# Name\n\n## Part")
    assert (document.title, document.title_id) == ("Name", "name")
    assert document.headings == [(2, "part", "Part")]
    assert len(page("Text\n\n# One\n\n# Two").headings) == 2
    assert len(page("Text\n\n# One", title="Given").headings) == 1
    assert page("Text\n\n# Same", title="Same").headings == []


def test_an_empty_page():
    document = page(" \n")
    assert (document.html, document.title, document.sections) == (
        "",
        "a",
        [("a.html", "a", "", "")],
    )


@pytest.mark.parametrize(
    ("headings", "anchors"),
    [
        (["探索", "Эвристика", "हिंदी", "Café"], ["探索", "эвристика", "हिंदी", "café"]),
        (["A* Search"], ["a-search"]),
        (["A* Search", "A Search"], ["a-star-search", "a-search"]),
        (["What's `g_1` + h?", "O(n²)"], ["whats-g_1--h", "on"]),
        (["A", "A", "A-1", "A"], ["a", "a-1", "a-1-1", "a-2"]),
        (["?", "!"], ["section", "section-1"]),
    ],
)
def test_anchors(headings, anchors):
    document = page("\n".join(f"## {heading}" for heading in headings))
    assert [anchor for _, anchor, _ in document.headings] == anchors


def test_the_authors_ids_are_kept_and_avoided():
    document = page('## Top\n\n<p id="top"><a name=\'old\'></a><input name="no"></p>')
    assert document.ids == {"top", "top-1", "old"}


def test_contents_hold_no_links():
    document = page("## [*A*](a)[^n]\n##### B\n\n[^n]: c")
    assert document.headings == [(2, "a", "<em>A</em>"), (5, "b", "B")]
    assert (
        '<a class="anchor" href="#a" aria-label="Link to this section">#</a></h2>' in document.html
    )
    assert '<h5 id="b">B</h5>' in document.html


def test_sections_are_plain_text():
    text = "Hi\n## A* *wins*\n$g_1 < h$ a<br>b\n- c\n- d\n\n<style>p {}</style>"
    assert page(text).sections == [
        ("a.html", "a", "", "Hi"),
        ("a.html#a-wins", "a", "A* wins", "g_1 < h a b c d"),
    ]
