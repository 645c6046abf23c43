"""Stars, lists, escapes and the other things that must read as they do on GitHub."""

import pytest

from tests.site_builder.markup.helpers import github, ours, page


@pytest.mark.parametrize(
    "text",
    [
        "Use A*, not D*.",
        "A*'s queue and D*'s queue",
        "A* is like A* but IDA* is not",
        "f = 2*h + 3*g",
        "a*b + c*d and (a+b)*(c+d)*2",
        "x**2 + y**2 and 2**n + 3**n",
        "h*(n) is at most C*",
        "A*算法和D*算法",
        "from 5~10 to 20~30 in ~/a or ~/b",
        "{{ x }} {% y %} {#z {: .a }",
        "Tolls are $5 and $9, $5-$9, US$5 or $HOME/$USER",
        "#hashtag and [^a-z]",
    ],
)
def test_shown_as_typed(text):
    document = page(text)
    assert (document.html, document.problems) == (f"<p>{text}</p>", [])


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**A* search** is fast", "<strong>A* search</strong> is fast"),
        ("**A* and D* win** *here*", "<strong>A* and D* win</strong> <em>here</em>"),
        ("*f = 2*h* and _A*_", "<em>f = 2*h</em> and <em>A*</em>"),
        ("~~old~~ ~gone~", "<del>old</del> <del>gone</del>"),
        ("[the *open* set]{.open}", '<span class="term open">the <em>open</em> set</span>'),
        ("[[g](a)]{.g}", '<span class="term g"><a href="a">g</a></span>'),
        ("[h]{.h}\n\n[h]: a.md", '<span class="term h">h</span>'),
        (
            "(see http://a.test/_b_(c)).",
            '(see <a href="{0}">{0}</a>).'.format("http://a.test/_b_(c)"),
        ),
        ("**www.a.test**", '<strong><a href="http://www.a.test">www.a.test</a></strong>'),
        ("Ask me@a.test.", 'Ask <a href="mailto:me@a.test">me@a.test</a>.'),
        ('<a href="a">www.b.test</a>', '<a href="a">www.b.test</a>'),
    ],
)
def test_inline_markup(text, html):
    assert page(text).html == f"<p>{html}</p>"


@pytest.mark.parametrize(
    "text",
    [
        *(f"- open\n{indent}- closed\n- next" for indent in ["  ", "   ", "    ", "\t"]),
        "Steps:\n- pop\n- relax",
        "In the year\n1968. it was new",
        "1. one\n   ```python\n   if a:\n   \tb\n   ```\n2. two",
        "1. one\n\n    ```\n    a\n\n    b\n    ```\n\n2. two",
        "- one\n\n  more\n- two",
        "3. three\n4. four",
        "1) one\n2) two",
        "- lazy\nline\n\n> lazy\nline",
        "\tcode\twith tabs\n\n-\t\tcode",
        "````\n```demo a\n```\n````",
        "Title\n===\nPart\n---\n### Closed ###",
        "a\\\nb  \nc",
        r"\* \_ \$ \< \& \&amp; \a &amp; &#42;a&#42; &nosuch; AT&T",
        "[a](<my file.md>) [b](a\\_b?x=1&copy=2 'A \"b\"') [`c]`](d)",
        "[`a`] [B b]\n\n[`a`]: <x y>\n[b  B]:\n  z\n  'title'",
        "un*believ*able, the *n*th, 这是*强调*文字, H**2**O, **Step 1**a, **Note:** a",
        "Text\n| a | b |\n|:-:|--:|\n| `x\\|y` |\n| 1 | 2 | 3 |\n---",
        "a | b\n--|--",
        "<details>\n<summary>More</summary>\n\n- *a*\n\n</details>",
        "<div>\n*as typed*\n</div>\n\n<!-- a\n\nb -->\nText",
    ],
)
def test_same_as_github(text):
    assert ours(text) == github(text + "\n")


def test_callout():
    assert page("> [!WARNING]\n> Mind *this*.").html == (
        '<div class="callout warning"><p class="callout-title">Warning</p>\n'
        "<p>Mind <em>this</em>.</p>\n</div>"
    )
    assert page("> [!OTHER]\n> a").html.startswith("<blockquote>")


def test_tasks():
    html = page("- [ ] pop\n- [x] relax\n- [y] plain").html
    assert '<li class="task"><input type="checkbox" aria-label="Not done" disabled> pop' in html
    assert '<li class="task"><input type="checkbox" aria-label="Done" disabled checked> r' in html
    assert "<li>[y] plain" in html


def test_an_image_alone_with_a_title_is_a_figure():
    assert page('![A "grid"](a.png "1 < 2")').html == (
        '<figure class="image"><img src="a.png" alt="A &quot;grid&quot;">'
        "<figcaption>1 &lt; 2</figcaption></figure>"
    )
    assert "figure" not in page('See ![a](a.png "b")\n\n![a](a.png)').html


def test_a_table_scrolls_and_has_no_empty_header():
    html = page("| | b |\n|-|-|\n| 1 | 2 |").html
    assert html.startswith('<div class="table" tabindex="0"><table><thead><tr><td></td><th>b</th>')


def test_footnotes_are_numbered_as_cited():
    document = page("a[^y] b[^x] c[^Y]\n\n[^x]: Ex.\n[^y]: Why.\n\n    More.\n\n[^unused]: No.")
    assert document.ids == {"fn:1", "fn:2", "fnref:1", "fnref:1:2", "fnref:2"}
    assert all(document.html.count(f'id="{anchor}"') == 1 for anchor in document.ids)
    assert '<div class="footnote"><ol>\n<li id="fn:1"><p>Why.</p>\n<p>More. <a' in document.html
    assert "No." not in document.html
    assert document.summary == "a b c"


def test_nothing_carries_over_to_the_next_page():
    page("[a]: b\n[^n]: c\n\n<div>\n\n*a")
    assert page("[a] [^n] b*").html == "<p>[a] [^n] b*</p>"
