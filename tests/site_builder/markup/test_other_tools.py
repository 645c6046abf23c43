"""Markdown that was written for MkDocs and its kin."""

import re

import markdown
import pytest

from site_builder.markup.dialect import Dialect
from site_builder.project.front_matter import split_front_matter
from tests.site_builder.markup.helpers import page, shape

THEIRS = ["admonition", "attr_list", "md_in_html", "pymdownx.superfences", "pymdownx.keys"]


def html(text, **dialect):
    document = page(text, dialect=Dialect(**dialect))
    assert document.problems == []
    return document.html


@pytest.mark.parametrize(
    "text",
    [
        '!!! note "A *title*"\n\n    One.\n\n    - two\n\nAfter.',
        "Before.\n!!! warning\n    Body.\nAfter.",
        '!!! tip ""\n\tNo title.',
        '!!! note "Out"\n    !!! danger "In"\n        Deep.\n\n    Less.',
        '1. Item\n\n    !!! info "In a list"\n\n        Body.',
        '<div class="a" markdown>\n*x*\n\ny\n</div>\n*z*',
        "!!! note\n    <b>x</b>\n    <div>_[a](b)_</div>",
        '<div markdown="1">*x*</div>',
        "[a](http://a.org){ title=T } **b**{: .c } ++ctrl+c++",
        '<div id="a"></div>\n## Heading\n\n<div id="b">\n</div>\n*Text*',
        '<div id="a">\n<br>\n*inside*\n</div>',
        "## One { #1 data-search-exclude }",
    ],
)
def test_it_reads_as_in_mkdocs(text):
    assert shape(html(text)) == shape(markdown.markdown(text, extensions=THEIRS))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("def_list", "Term\n:   Its *meaning*.\n\nOther\n:   More."),
        ("def_list", "A\nB\n\n:   One.\n\n    Two.\n\n    - three\n\nC\n\n:   Four.\n\nAfter."),
        (
            "def_list",
            "Term\n: One\n    line.\n: Two.\n\n> : Not one.\n\n## Head\n\n:   Three.\n\n    Four.",
        ),
        ("abbr", "A BFS.\n\n*[BFS]: Breadth-first search"),
        ("nl2br", "a\n b"),
        ("pymdownx.mark", "a ==b *c*== d"),
        ("pymdownx.caret", "x^2^ and ^^new^^"),
        ("pymdownx.smartsymbols", "a --> b, 1/2 (c)"),
    ],
)
def test_an_extension_plugs_in_if_the_site_names_it(name, text):
    theirs = shape(markdown.markdown(text, extensions=[name])).replace("<br> ", "<br>")
    assert shape(html(text, extensions=(name,))) == theirs != shape(html(text))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("??? tip\n    x", '<details class="callout tip"><summary class="callout-title">Tip<'),
        (
            '???+note "$n$"\n    x',
            '<details class="callout note" open><summary class="callout-title"><math',
        ),
        ("??? 例题\n    x", '<details class="callout note"><summary class="callout-title">例题<'),
        ("> [!note] A `b`\n> x", '<div class="callout note"><p class="callout-title">A <code>b'),
        ("## Heading { #id }", '<h2 id="id">Heading<a'),
        ("## $x^n$ {data-toc-label='<b>$x_{1}$</b>'}", '<h2 id="xn" data-toc-label="&lt;b&gt;$x_'),
        ("`a`{ #b }", '<p><code id="b">a</code>'),
        ('```{ .sh id="b" }\nls\n```', '<div id="b"><div class="code">'),
        ('<img src="a.png">\n*By [me](me.md)*', '<img src="a.png">\n<p><em>By <a '),
        ("[:octicons-star-24: a](b)", '<p><a href="b"> a</a>'),
        ("[a :tada:](b)", '<p><a href="b">a 🎉</a>'),
        ("[a][^1]\n\n[a]: b\n[^1]: c", '<p><a href="b">a</a><sup'),
        ("![x](x.png){ width=200 }", '<p><img src="x.png" width="200" alt="x">'),
        ("Yes :tada::tada: :material-star:{ .big }:material-check:", "<p>Yes 🎉🎉 ✓</p>"),
    ],
)
def test_what_it_becomes(text, start):
    assert html(text).startswith(start)


@pytest.mark.parametrize(
    "text",
    [
        "## The set {a, b}",
        "**S**{1} and {{ x }} and *f*{x=1}",
        "a:b:c at 12:100:30 in x[1:100:] or std::x::y",
        "i++ and j++, C++/C++, a == b == c, 2^n and 3^n",
        "??? Who knows\n!!! Wow",
        "me@fig-tree.org, @property, @fig, a/@eq-x and [@someone]",
        r"\[1\] \(see above\) $ 5 or $ 6",
    ],
)
def test_text_that_only_looks_like_it_stays_text(text):
    shown = re.sub(r'<a class="anchor".*</a>|<[^>]*>', "", html(text)).strip()
    assert shown == re.sub(r"^## |[*\\]", "", text)


@pytest.mark.parametrize(
    ("info", "parts"),
    [
        ("{.python file=x}", ['code-title">x<']),
        ("{ .python .annotate }", []),
        (".python", []),
        ('python title="a <b>.py" hl_lines="2"', ["a &lt;b&gt;.py<", 'hll">b']),
        ("python,linenos", ['data-line="1"', 'data-line="2"']),
        ('python linenums="7"', ['data-line="8"']),
        ("python{2}", ['code-line"><span', 'hll">b']),
    ],
)
def test_a_fences_options(info, parts):
    made = html(f"```{info}\npass\nb\n```")
    assert all(part in made for part in ['<span class="k">pass', *parts])


def test_lines_are_still_counted():
    text = (
        '!!! note "[a](a)"\n\n    === "T"\n\n        [b](b)\n\n<div markdown>[c](c)</div>\n[d](d)'
    )
    assert [url.line for url in page(text).urls] == [1, 5, 7, 8]


def test_a_definition_holds_any_block_and_counts_its_lines():
    text = "[a](a)\n\n:   !!! note\n\n        [b](b)\n\n    ```\n    *c*\n    ```\n\n[d](d)"
    made = page(text, dialect=Dialect(extensions=("def_list",)))
    assert [url.line for url in made.urls] == [1, 5, 11]
    assert re.search(r'(?s)<dd><div class="callout.*<code>\*c\*\n</code>.*</dd>', made.html)


def test_a_page_that_starts_with_a_section_is_not_named_after_it():
    made = page("## First\n\nText.")
    assert (made.title, made.headings) == ("a", [(2, "first", "First")])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("See:\n<center>![a](a.png)</center>", ["<p>See:</p>\n<center><img "]),
        ("<center>![a](a.png)</center>\n*At $t$*", ["</center>\n<em>At <math"]),
        ("<center>\n    <b>By</b> [me](me.md)\n</center>", ['<a href="me.md">me</a>\n</center>']),
        ("<center>\n| a |\n|---|\n| b |\n</center>", ["<td>b</td>", "</div>\n</center>"]),
        ("<center><script>$(a)*b*c</script></center>", ["<script>$(a)*b*c</script>"]),
        ("<div>![a](a.png)</div>", ["![a](a.png)"]),
    ],
)
def test_markdown_is_read_in_a_centred_block(text, parts):
    assert all(part in html(text) for part in parts)


def test_a_value_can_hold_escaped_quotes():
    made = html(r'## Cost { #c data-label="<i class=\"x\"> line id </i>" }')
    assert made.startswith('<h2 id="c" data-label="&lt;i class=&quot;x&quot;&gt; line id &lt;')


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| `a || b` | either |", ["a || b", "either"]),
        (r"| $|V|$ | `a\|b` |", ["|V|", "a|b"]),
        ("| $5 | $6 | spare |", ["$5", "$6"]),
        ("| `a | b` |", ["`a", "b`"]),
    ],
)
def test_code_and_math_keep_their_pipes_if_cells_would_be_lost(row, cells):
    found = re.findall("<td>(.*?)</td>", html(f"| `|` | b |\n|---|---|\n{row}"))
    assert [re.sub("<[^>]*>", "", cell) for cell in found] == cells


def test_settings_need_no_dashes():
    text = "disqus:\ntitle: Heaps: a tour\nauthors: Ann, Bo\n\nText."
    front, body, line, problems = split_front_matter(text, "a.md")
    assert (front.title, front.extra["author"]) == ("Heaps: a tour", "Ann, Bo")
    assert (body, line, problems) == ("Text.", 5, [])


@pytest.mark.parametrize("text", ["note: mind the gap\n\nText.", "title: A\nand more\n\nText."])
def test_prose_with_a_colon_is_no_setting(text):
    assert split_front_matter(text, "a.md")[1] == text


@pytest.mark.parametrize("colour", ["{red}", "{Red}", "{#0a0}", "[rgb]{1,0,0}"])
def test_textcolor_colours_only_its_argument(colour):
    made = html(rf"$\textcolor{colour}{{a}}b$")
    assert re.search(r'<mrow style="color:[^"]+"><mi>a</mi>(</mrow>)+<mi>b</mi>', made)


@pytest.mark.parametrize("name", ["aligned", "align", "cases"])
def test_a_rule_is_left_out_where_it_cannot_be_drawn(name):
    assert html(rf"$$\begin{{{name}}}a&b\\\hline c&d\end{{{name}}}$$").count("<mtr") == 2


@pytest.mark.parametrize(
    ("start", "rows"), [("{align}", 2), ("{eqnarray}", 2), ("{array}{c|c}", 2), ("{matrix}", 3)]
)
def test_an_empty_row_gets_no_number_and_cuts_no_rule(start, rows):
    name = start[: start.index("}") + 1]
    assert html(rf"$$\begin{start}a&b\\\\[2pt] c&d\end{name}$$").count("<mtr") == rows
