"""Every URL passes through `resolve`, and raw HTML cannot break the page."""

import pytest

from site_builder.markup import Link
from tests.site_builder.markup.helpers import page

ARTICLE = """\
`two
lines` [a](a.md#b) ![c](<c d.png>
"title") [e][] $x
y$ <a
href='f?g=1&amp;h=2'>f</a>

| a |
|---|
| [i](i\\_.md) |

> [!NOTE]
> - [ ] [j](j.md)[^n]

<video poster=k.png
  src="l.mp4"><!-- <img src="not.png"> -->
<img srcset="m.png, n.png 2x" alt="src=not.png"></video>

[e]: e.md
[^n]: `[not](a.md)` https://o.test
"""


def test_each_url_is_resolved_with_its_line():
    links = []
    document = page(ARTICLE, 11, lambda link: links.append(link) or '"&' + link.url)
    assert links == [
        Link("a.md#b", 12, False),
        Link("c d.png", 12, True),
        Link("e.md", 28, False),
        Link("f?g=1&h=2", 15, False),
        Link("i_.md", 19, False),
        Link("j.md", 22, False),
        Link("k.png", 24, True),
        Link("l.mp4", 25, True),
        Link("m.png", 26, True),
        Link("n.png", 26, True),
        Link("https://o.test", 29, False),
    ]
    assert document.html.count("&quot;&amp;") == len(links)
    assert 'srcset="&quot;&amp;m.png, &quot;&amp;n.png 2x"' in document.html


def test_an_open_named_anchor_hides_no_link():
    assert '<a href="b">a</a>' in page('<a name="top"> [a](b)').html


@pytest.mark.parametrize("tag", ["</script>", "<script>", "<title>", "</div>", "</article>"])
def test_a_tag_that_would_break_the_page_is_text(tag):
    assert page(f"a {tag} b").html == f"<p>a &lt;{tag[1:-1]}&gt; b</p>"


@pytest.mark.parametrize(
    "html",
    ['<iframe src="a"></iframe>', "<style>\na < b {}\n\n</style>", '<svg><path d="M0"/></svg>'],
)
def test_embeds_pass(html):
    assert html in page(html).html


def test_open_elements_are_closed():
    assert page("<div><details>\n\ntext").html.endswith("</p>\n</details></div>")


@pytest.mark.parametrize("start", ["<!-- note", "<script>", "<pre>"])
def test_html_that_swallows_the_page_is_a_problem(start):
    [problem] = page(f"a\n\n{start}\n\nb").problems
    assert (problem.line, problem.message) == (3, "This HTML is never closed.")
