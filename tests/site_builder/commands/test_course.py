"""Chapters, references, included files, notebooks, languages and sites with mistakes."""

import json
import os
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from site_builder.project.translation import SHIPPED
from stepthrough.catalogue import TEXTS
from tests.projects import cells, everything_in, snapshot


def links(html, within):
    found = re.search(rf'<(\w+) class="{within}".*?</\1>', html, re.DOTALL)
    return re.findall(r'href="([^"]*)"', found[0]) if found else []


def test_folders_are_chapters_in_natural_order_or_as_order_says(project):
    names = ["week10/a", "week2/p10", "week2/p2", "week2/deep/x", "extra/a", "last"]
    project.write({f"{name}.md": "Text" for name in names})
    project.write(
        {
            "week2/README.md": "# Second\n[a](../week10/) [b](p2/) [c](../extra) [d](p2.md#a-b)",
            "week2/p2.md": "## Á - b",
            "site.toml": 'order = ["week2/p10.md", "week10/"]',
        }
    ).build()
    visited, uri = [], "week2/README.html"
    while uri:
        visited.append(uri.removesuffix(".html"))
        following = re.search(r'rel="next" href="([^"]*)"', project.page(uri))
        uri = following and os.path.normpath(os.path.join(os.path.dirname(uri), following[1]))
    chapters = "week2/README week2/p10 week2/deep/index week2/deep/x week2/p2 week10/index week10/a"
    assert visited == [*chapters.split(), "extra/index", "extra/a", "last"]
    front = project.page("week2/index.html")
    assert links(front, "shelf") == ["p10.html", "deep/index.html", "p2.html"]
    typed = ["../week10/index.html", "p2.html", "../extra/index.html", "p2.html#á---b"]
    assert re.findall(r'<a href="([^"]*)">[a-d]</a>', front) == typed
    deep = project.page("week2/deep/x.html")
    assert links(deep, "breadcrumbs") == ["../../index.html", "../README.html", "index.html"]
    assert "../../week10/index.html" in links(deep, "sidebar")
    assert "../../week10/a.html" not in links(deep, "sidebar")


MKDOCS = """
    emoji_index: !!python/name:material.extensions.emoji.twemoji
    nav: &itself
      - Numbers & <b>:
          - Primes: n/z.md
          - Deeper:
              - Unused: ./n/own.md
          - n/a.md
      - Gone: gone.md
      - Elsewhere: https://example.org/a.md
      - Last: a.md
      - *itself
"""


def test_mkdocs_nav_gives_titles_and_order_to_pages_that_have_none(project):
    pages = {"a.md": "Text", "n/a.md": "Text", "n/z.md": "## Part", "n/own.md": "# Own"}
    project.write({**pages, "../mkdocs.yml": MKDOCS}).build()
    assert links(project.page("index.html"), "shelf") == ["n/index.html", "a.html"]
    assert links(project.page("n/index.html"), "shelf") == ["z.html", "own.html", "a.html"]

    def titles():
        names = ("n/index", "n/z", "n/own", "n/a", "a")
        return [re.search("<h1.*?>(.*)</h1>", project.page(f"{n}.html"))[1] for n in names]

    assert titles() == ["Numbers &amp; &lt;b&gt;", "Primes", "Own", "a", "Last"]
    renamed = MKDOCS.replace("Primes", "Sieves")
    project.write({"../mkdocs.yml": renamed, "site.toml": 'order = ["a"]'}).build()
    assert titles()[1] == "Sieves"
    assert links(project.page("index.html"), "shelf") == ["a.html", "n/index.html"]
    project.write({"../mkdocs.yml": "nav:\n  - a: b: c"})
    assert project.refusal().startswith("mkdocs.yml:2: This is not valid YAML")


def test_no_page_lists_all_pages_and_a_flat_site_has_no_sidebar(project):
    project.write({"a.md": "A", "b.md": "B"}).build()
    assert not re.search("sidebar|breadcrumbs|math", project.page("a.html"))
    project.write({f"big/{number}.md": "Text" for number in range(150)}).build()
    assert max(page.read_text().count("href=") for page in project.out.rglob("*.html")) < 110
    shelves = [project.page(f"big/index{end}.html") for end in ("", "-2", "-3", "-4")]
    assert [a for page in shelves for a in links(page, "shelf")] == [
        f"{n}.html" for n in range(150)
    ]


def test_an_old_address_redirects_unless_it_is_taken(project):
    project.write(
        {"w/new.md": "---\naliases: [old, /older.md, gone/]\n---", "x.md": "[x](w/old.md)"}
    )
    project.build()
    for old, new in {"w/old": "new", "older": "w/new", "w/gone/index": "../new"}.items():
        assert f'url={new}.html"' in project.page(f"{old}.html")
    refusal = project.write({"y.md": "---\naliases: [x, ../out]\n---"}).refusal()
    assert "y.md:2: x.html would take the place of the page for content/x.md" in refusal
    assert "y.md:2: The alias ../out is no address" in refusal


NUMBERED = r"""
See @thm-b, @fig-d, @fig-i, \eqref{y} and $\ref{y}$.

> [!THEOREM]
> First.

> [!THEOREM] Second {#thm-b}

> [!PROOF]
> Plain.

![Its *words*](i.svg){#fig-i}

```demo graph
id: fig-d
```

\begin{equation} x \end{equation}

$$\begin{equation} y \label{y} \end{equation}$$

$$ z $$ {#eq-z}
"""


def test_numbered_things_are_referred_to_from_any_page(project):
    project.write({"w/a.md": NUMBERED, "w/i.svg": "<svg/>", "b.md": "By @eq-z and @thm-b."}).build()
    page = project.page("w/a.html")
    assert re.findall(r'<a href="#([\w-]+)">([^<]*)</a>', page) == [
        *[("thm-b", "Theorem 2"), ("fig-d", "Figure 2"), ("fig-i", "Figure 1")],
        *[("y", "(2)"), ("y", "2")],
    ]
    assert re.findall(r"<mtext>(\(\d\))</mtext>", page) == ["(1)", "(2)", "(3)"]
    assert all(f'id="{name}"' in page for name in ("thm-b", "fig-d", "fig-i", "y", "eq-z"))
    assert re.findall(r'callout-title">(\w+ ?\d?)', page) == ["Theorem 1", "Theorem 2", "Proof"]
    assert 'href="w/a.html#eq-z" class="elsewhere" title="a">Equation 3</a>' in project.page(
        "b.html"
    )

    project.write({"w/a.md": NUMBERED.replace("> [!THEOREM]\n", "")}).build()
    assert ">Theorem 1</a>" in project.page("b.html")
    assert "By Equation 3 and Theorem 1." in project.page("index.html")
    assert project.run("export", "content/b.md", "--out", "b.html").returncode == 0
    assert "By Equation 3 and Theorem 1." in (project.root / "b.html").read_text()

    draft = "---\ndraft: true\n---\n> [!LEMMA] {#lem-d}"
    project.write({"c.md": "$$a$$ {#eq-z}\n\n@lem-d\n$\\eqref{nosuch}$", "d.md": draft})
    refusal = project.refusal()
    assert "b.md:1: Both c.md and w/a.md have something called eq-z." in refusal
    assert "c.md:3: Nothing numbered is called lem-d." in refusal
    assert "c.md:4: Nothing numbered is called nosuch." in refusal


BIBTEX = r"""
@article{Erdos59, author = {Erd{\H{o}}s, P. and R\'enyi, A.}, title = {On 50% <b>Random</b> Graphs},
  journal = {Publ}, year = 1959, url = {javascript:alert(1)}}
@software{bare, title = {A* Tool}, date = {2020-01-02}}
@misc{web, author = {Ada One and others}, howpublished = {\url{https://example.org/~a_b}}}
@book{unused, title = {Wombat}}
"""


def test_citations_come_from_bibtex(project):
    text = "[@bare], [@erdos59, p. 3; @bare], [@bare](https://example.org). [see @web]"
    project.write({"site.toml": 'bibliography = "r.bib"', "r.bib": BIBTEX, "a.md": text}).build()
    page = project.page("a.html")
    shown = " ".join(re.sub("<[^>]*>", "", page).replace("&nbsp;", " ").split())
    assert (
        "[1], [2, p. 3; 1], @bare. [see 3] References# A* Tool. 2020. P. Erdős and A. Rényi."
        in shown
    )
    assert "On 50% &lt;b&gt;Random&lt;/b&gt; Graphs" in shown
    assert "Ada One et al." in shown and 'href="https://example.org/~a_b"' in page
    assert 'href="javascript' not in page and b"Wombat" not in everything_in(project.out)
    assert "Tools" in project.write({"r.bib": BIBTEX.replace("Tool", "Tools")}).build().page(
        "a.html"
    )
    assert (
        "a.md:2: The bibliography has no entry bar."
        in project.write({"a.md": "x\n[@bar]"}).refusal()
    )
    assert (
        "r.bib:2: This is not valid BibTeX"
        in project.write({"r.bib": "@book{a,\n title}"}).refusal()
    )


def test_math_is_drawn_in_titles_and_its_font_loads_only_with_it(project):
    front = "---\ntitle: In $O(n \\log n)$\ndescription: For $n$ items, or $5.\n---\n"
    project.write(
        {"a.md": front + '![](i.svg "Of $x$")', "i.svg": "<svg/>", "b.md": "B", "c.md": "C"}
    )
    page = project.build().page("a.html")
    assert "<title>In O(n log n) ·" in page
    assert page.count("<math") == 3 and project.page("index.html").count("<math") == 2
    has_styles = [
        "assets/math-" in project.page(f"{name}.html") for name in ("a", "b", "c", "index")
    ]
    assert has_styles == [True, True, False, True]


def test_included_files_lie_in_the_project_and_are_no_secret(project, tmp_path_factory):
    walk = "x = 0\n# --8<-- [start:s]\n    one = 1\n# --8<-- [end:s]\n"
    text = '```\n--8<-- "code/walk.py:s"\n;--8<-- "no"\n```\n\n'
    text += '- a\n\n  --8<-- "docs/part.txt"\n\n[b](b)'
    project.write({"../code/walk.py": walk, "part.txt": "*In*\n\nit", "w/a.md": text, "w/b": ""})
    page = project.build().page("w/a.html")
    assert '<code>one = 1\n--8&lt;-- "no"\n</code>' in page
    assert "<p><em>In</em></p>\n<p>it</p>\n</li>" in page
    assert "two" in project.write({"../code/walk.py": walk.replace("one", "two")}).build().page(
        "w/a.html"
    )

    outside = tmp_path_factory.mktemp("outside") / "secret"
    outside.write_text("wombat")
    (project.content / "link").symlink_to(outside)
    project.write({"../.env": "wombat", "d.md": "---\ndraft: true\n---\nwombat", "d.py": "wombat"})
    project.write({"via.txt": '--8<-- ".env"'})
    (project.content / "w/b").unlink()
    names = ["nosuch", "code/walk.py:t", outside, "link", ".env", "d.md", "d.py", "via.txt"]
    project.write(
        {"x.md": "```\n" + "".join(f'--8<-- "{name}"\n```\n```\n' for name in names) + "```"}
    )
    refusal = project.refusal("build", "--keep-going")
    assert re.findall(r"x\.md:(\d+)", refusal) == [str(2 + 3 * at) for at in range(len(names))]
    assert "w/a.md:10: There is no b to link to." in refusal
    assert b"wombat" not in everything_in(project.out)


def notebook(*made):
    return nbformat.writes(new_notebook(cells=list(made)))


def test_named_notebooks_become_pages(project):
    picture = new_markdown_cell("# Book\n![p](attachment:a%20b.png)")
    picture.attachments = {"a b.png": {"image/png": "QUJD" * 9000}}
    failing = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    book = notebook(
        picture, new_code_cell("%matplotlib inline\nx = 6"), new_code_cell("x * 7"), failing
    )
    project.write(
        {
            "site.toml": 'notebooks = ["week*/*.ipynb"]',
            "week1/book.ipynb": book,
            "week1/draft.ipynb": notebook(
                new_raw_cell("---\ndraft: true\n---"), new_code_cell("wombat")
            ),
            "week1/deeper/other.ipynb": notebook(new_markdown_cell("wombat")),
            "a.md": "[b](week1/book.ipynb)",
        }
    ).build()
    page = project.page("week1/book.html")
    assert 'src="data:image/png;base64,QUJD' in page and ">42<" in page and "ZeroDivision" in page
    assert page.count("data-live") >= 3 and 'href="week1/book.html">b<' in project.page("a.html")
    assert b"wombat" not in everything_in(project.out) and not [*project.out.rglob("*.ipynb")]

    project.write({"a.md": "[d](week1/draft.ipynb) [b](week1/book.ipynb#Book)"})
    assert "1 problem" in project.refusal("build", "--keep-going")
    assert b"wombat" not in everything_in(project.out)

    made = [
        new_markdown_cell("a\n[b](b)"),
        new_code_cell("x = 1\n!pip install y"),
        new_code_cell("\ny"),
    ]
    refusal = project.write(
        {"week1/book.ipynb": notebook(*made), "week2/cut.ipynb": book[:90]}
    ).refusal()
    assert "book.ipynb, cell 1, line 2: There is no b" in refusal
    assert "book.ipynb, cell 2, line 2: !pip needs IPython" in refusal
    assert re.search(r"book.ipynb, cell 3, line 2: .*NameError", refusal)
    assert "cut.ipynb: This is not a notebook that can be read" in refusal


def test_a_notebooks_mistakes_come_in_the_order_of_its_cells(project):
    codes = ["def f():\n    1 / 0", "f()", *["pass"] * 7, "import IPython", "import pint"]
    book = notebook(*map(new_code_cell, codes))
    refusal = project.write({"site.toml": 'notebooks = ["*"]', "b.ipynb": book}).refusal()
    assert re.findall(r"(?m)^content/b.ipynb, cell (\d+)", refusal) == ["1", "10", "11"]
    assert "Called from content/b.ipynb, cell 2, line 1" in refusal
    assert "packages: [pint]" in refusal and "packages: [IPython]" not in refusal


def test_a_page_whose_packages_cannot_be_had_still_shows_its_text(project):
    text = f"---\npackages: ['not a name']\n---\n# Name\nProse.\n{cells('1')}"
    assert "1 problem" in project.write({"a.md": text}).refusal("build", "--keep-going")
    page = project.page("a.html")
    assert "<p>Prose.</p>" in page and 'class="mistake"' in page and "python-parts" not in page


def test_keep_going_marks_each_mistake_and_publishes_no_draft(project):
    bad = "Before $\\oops$ [gone](gone.md) @fig-no\n\n```demo nosuch\n```\n"
    bad += cells("print('ran')", "1 / 0") + "```python soluton a\nwombat\n```\n\nAfter."
    project.write(
        {
            "bad.md": bad,
            "good.md": "Fine. [d](draft.md)",
            "draft.md": "---\ndraft: true\n---\nwombat",
            "typo.md": "---\ndarft: true\n---\nwombat",
            "yaml.md": "---\ndraft: true\ntitle: a: b\n---\nwombat",
            "toml.md": "+++\ndraft = true\n+++\nwombat",
            "hugo.md": '+++\ntitle = "Read"\ndate = 2027-01-02T10:00:00Z\n+++\nText',
        }
    )
    strict = project.refusal()
    assert not (project.out / "good.html").exists()
    assert project.refusal("build", "--keep-going") == strict
    article = project.page("bad.html").partition("<article")[2]
    marks = re.findall(r'class="mistake" role="note">(?:<code>.*?</code> )?(\w+)', article)
    assert marks == ["Bad", "There", "Nothing", "No", "ZeroDivisionError", "python"]
    assert ">ran\n<" in article and "After." in article and "python-parts" in article
    assert "<h1>Read</h1>" in project.page("hugo.html")
    assert b"wombat" not in everything_in(project.out)
    assert not {"draft.html", "typo.html", "yaml.html", "toml.html"} & snapshot(project.out).keys()


@pytest.mark.parametrize("language", ["de", "es", "fr", "zh"])
def test_a_shipped_translation_is_whole(language):
    entries = json.loads((SHIPPED / f"{language}.json").read_bytes())
    assert "Model-translated" in entries.pop("_note")

    def fields(texts):
        return {key: set(re.findall(r"\{\w*\}|[{}]", text)) for key, text in texts.items()}

    assert fields(entries) == fields(TEXTS)


def test_an_author_translates_the_interface_in_one_file(project):
    project.write({"a.md": "---\nlanguage: ar-EG\n---\n> [!NOTE]\n> x", "b.md": "> [!NOTE]\n> x"})
    project.write({"site.toml": 'language = "de"'})
    assert project.run("translate", "ar").returncode == 0
    assert "exists already" in project.refusal("translate", "ar")
    file = project.root / "theme/languages/ar.json"
    file.write_text(file.read_text().replace('"Note"', '"<ملاحظة>"'))
    page = project.build().page("a.html")
    assert '<html lang="ar-EG" dir="rtl"' in page and "&lt;ملاحظة&gt;" in page
    assert '<html lang="de" data' in project.page("b.html") and ">Note<" not in project.page(
        "b.html"
    )
    file.write_text('{\n"runn": "x",\n"page.by": "{author.__class__}"}')
    refusal = project.refusal()
    assert "ar.json:2: There is no text called runn." in refusal
    assert "ar.json:3: page.by must be text, with no braces but {author}." in refusal


def test_a_link_written_for_mkdocs_folders_finds_the_page_beside_it(project):
    links = "[1](../two/#end) [2](../two) [3](../both/) [4](../deep/)"
    others = dict.fromkeys(("a/two.md", "a/both.md", "both.md", "a/deep/index.md"), "## End")
    page = project.write({"a/one.md": links, **others}).build().page("a/one.html")
    found = re.findall(r'href="([^"]*)">[1-4]<', page)
    assert found == ["two.html#end", "two.html", "../both.html", "deep/index.html"]
    for broken in ("../two.md", "../three/", "../two/#start"):
        assert project.write({"a/one.md": f"[1]({broken})"}).run("build").returncode == 1
