"""A course as its readers meet it."""

import re

import pytest
from playwright.sync_api import expect

from bundling.font import whole_font
from tests.browser.reading import Cell
from tests.browser.test_pages import violations
from tests.projects import Project

TABS = '=== "C++"\n\n    In C, {0}.\n\n=== "Python"\n\n    ## Deep {0}\n\n'
LONG = "".join(f"## Part {n}\n\n" + "Words. " * 400 + "\n\n" for n in range(3))
MATH = r"""
$$\cancel{2} \boxed{x} \begin{cases} a \\ b \\ c \\ d \end{cases}$$

Long: $a_1 + a_2 + a_3 + a_4 + a_5 + a_6 + a_7 + a_8 + a_9 + b_1 + b_2 + b_3 + b_4 + b_5$.
"""
FIGURES = """
---
language: de
aliases: [old]
---
Prose about a wombat.

```python live
base = [3, 1]
```
```python trace steps
base.append(7)
```
```python exercise twice
def twice(): ...
```
```python check twice
assert twice() == base * 2
```
```demo graph
```
"""
PHONE = {"width": 375, "height": 553}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {
        "one/tabs.md": TABS.format(1) + "Between.\n\n" + TABS.format(2) + LONG,
        "one/math.md": MATH,
        "two/figures.md": FIGURES,
        "two/arabic.md": "---\nlanguage: ar\n---\nنص $a - b$\n\n```python\nx = 1\n```",
    }
    return Project(tmp_path_factory.mktemp("course")).write(files).build()


def test_tabs_stay_in_step_and_open_for_a_link(course, visit):
    page = visit(course.url("one/tabs.html"))
    shown = page.locator(".tab:visible")
    expect(shown).to_contain_text(["In C, 1", "In C, 2"])
    page.get_by_role("tab", name="Python").last.click()
    page.reload()
    expect(shown).to_contain_text(["Deep 1", "Deep 2"])
    page.get_by_role("tab", name="Python").first.press("ArrowRight")
    expect(shown).to_contain_text(["In C, 1", "In C, 2"])
    page.goto("about:blank")
    page.goto(course.url("one/tabs.html") + "#deep-2")
    expect(page.locator("#deep-2")).to_be_in_viewport()
    assert violations(page) == []


def test_the_sidebar_stays_in_view_or_is_a_drawer(course, visit):
    page = visit(course.url("one/tabs.html") + "#part-2")
    sidebar = page.get_by_role("navigation", name="Chapters")
    expect(sidebar.locator("[aria-current=location]")).to_have_text("Part 2")
    expect(sidebar.get_by_text("Part 0")).to_be_in_viewport()
    page.set_viewport_size(PHONE)
    expect(sidebar).to_be_hidden()
    page.get_by_role("button", name="Chapters").press("Enter")
    assert violations(page) == []
    sidebar.get_by_text("Two").click()
    expect(page.locator("[data-exercises]")).to_have_text("Exercises solved: 0 of 1")


def test_a_rare_sign_brings_the_rest_of_the_font(project, visit):
    signs = {"x": "𝑥", r"\mathfrak{G}": "𝔊", r"\bigstar": "★", r"\mathbb{R}": "ℝ"}
    project.write({"a.md": " ".join(f"${tex}$" for tex in signs)}).build()
    page, font = visit(project.url("a.html")), whole_font()
    page.add_style_tag(content="math { font-size: 1000px !important }")
    page.wait_for_function("[...document.fonts].every((font) => font.status === 'loaded')")
    widths = page.locator("math > *").evaluate_all("all => all.map((e) => e.clientWidth)")
    advances = [font["hmtx"][font.getBestCmap()[ord(sign)]][0] for sign in signs.values()]
    assert widths == pytest.approx(advances, abs=2)


def test_formulas_are_drawn_whole_and_fit_a_phone(course, visit):
    page = visit(course.url("one/math.html"))
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.fonts.ready.then(all => [...all].map(f => f.status))") == [
        "unloaded",
        "loaded",
    ]
    brace, rows = (page.locator(each).first.bounding_box() for each in ("mo", "mtable"))
    assert brace["height"] > 0.9 * rows["height"] > 50
    assert page.locator(".menclose-updiagonalstrike").bounding_box()["width"] > 5
    expect(page.locator("menclose").last).to_have_css("border-top-style", "solid")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []

    page.goto(course.url("two/arabic.html"))
    for part, direction in {"article > p": "rtl", "math": "ltr", "pre": "ltr"}.items():
        expect(page.locator(part).first).to_have_css("direction", direction)


def test_a_page_speaks_its_language_built_and_live_at_its_old_address_too(course, visit):
    page = visit(course.url("two/old.html") + "#graph@1")
    status = page.locator("#graph [role=status]")
    expect(page.locator("#graph")).to_have_attribute("data-step", "1")
    built = status.inner_text()
    assert "Remove" not in built
    page.locator("#twice [data-do=check]").click()
    expect(page.locator("#twice .tally")).to_contain_text("0 von 1", timeout=60_000)
    expect(page.locator("#twice .checks")).not_to_contain_text("statement")


def test_a_figure_stands_alone_in_a_frame_or_a_file(course, visit, tmp_path):
    page = visit(course.url("two/figures.html"))
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => window.copied = text }")
    page.locator("#steps [data-do=embed]").click()
    page.goto(re.search(r'^<iframe .*src="([^"]*)"', page.evaluate("copied"))[1])
    assert page.locator("figure:visible").count() == 2 and "wombat" not in page.content()
    page.locator("#steps-code [data-do=run]").click()
    Cell(page, "steps-code").settled()
    page.locator("#steps .scrubber").press("End")
    expect(page.locator("#steps [data-shape=array]")).to_have_attribute(
        "aria-label", "base: [3, 1, 7]"
    )
    assert violations(page) == []

    file = tmp_path / "one.html"
    assert course.run("export", "content/two/figures.md#twice", "--out", file).returncode == 0
    page.goto(file.as_uri())
    assert page.locator("figure:visible").count() == 1 and "wombat" not in page.content()
    page.locator("[data-do=check]").click()
    expect(page.locator(".checks")).to_contain_text("twice()", timeout=60_000)
    refusal = course.refusal("export", "content/two/figures.md#twise", "--out", file)
    assert "Did you mean twice?" in refusal
