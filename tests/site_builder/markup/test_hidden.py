"""Nothing hidden is published, and nothing written is hidden."""

import pytest

from tests.site_builder.markup.helpers import github, ours, page


@pytest.mark.parametrize(
    "text",
    [
        "<details>\n<summary>Hint</summary>\n<!-- secret\n\nsecret -->\nbefore after\n</details>",
        "before <!-- secret\n\n- secret\n\n```\nsecret\n```\n--> after",
        "- before <!-- secret\n\nsecret --> <!-- secret\n\nsecret --> after",
        "## before <!-- secret\n\nsecret --> after",
        "<!-- secret --> before <!-- secret\n\nsecret --> after",
        "| a | b |\n|---|---|\n| before <!-- secret | secret\n\nsecret --> | after |",
        "before\n\n$$\nx % secret\n+ 5\\%\n$$\n\nafter",
    ],
)
def test_comments_reach_neither_the_page_nor_search(text):
    made = page(f"{text}\n\n[link](b.md)")
    for shown in (made.html, str(made.sections)):
        assert "before" in shown and "after" in shown and "secret" not in shown
    assert made.urls[0].line == text.count("\n") + 3


@pytest.mark.parametrize("text", ["Type `<!--`.\n\nseen `-->`", "Type <!-- first.\n\nseen"])
def test_what_only_mentions_a_comment_stays(text):
    assert ours(text) == github(text)


@pytest.mark.parametrize("name", ["template", "select", "dialog", "details", "noscript", "video"])
def test_a_stray_tag_is_text_even_above_a_real_one(name):
    html = page(f"The <{name}> element.\n\n<{name}>\n\ninside\n\n</{name}>").html
    assert f"The &lt;{name}&gt; element." in html
    assert html.count(f"<{name}>") == html.count(f"</{name}>") == 1


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**foo*", "*<em>foo</em>"),
        ("**foo* and **bar**", "*<em>foo</em> and <strong>bar</strong>"),
        ("**A* search**", "<strong>A* search</strong>"),
        ("**注意：**这很重要", "<strong>注意：</strong>这很重要"),
        ("これは**「大事」**です", "これは<strong>「大事」</strong>です"),
    ],
)
def test_emphasis_leaves_no_stars_behind(text, html):
    assert page(text).html == f"<p>{html}</p>"
