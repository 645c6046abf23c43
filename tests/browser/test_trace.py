"""Traces in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Cell, Demo
from tests.browser.test_gestures import PHONE
from tests.browser.test_legibility import SMALLEST
from tests.browser.test_pages import violations
from tests.projects import ROOT, Project, cells

SOURCE = """def total(row):
    if not row:
        return 0
    return row[0] + total(row[1:])

def main():
    row = [4, 5]
    print(total(row))

main()
"""
TREE = (ROOT / "benchmarks/programs/search_tree.py").read_text("utf-8")
DEEP = """first, second, third = ([[0] * 20 for _ in range(12)] for _ in range(3))

def down(n):
    if n:
        down(n - 1)

down(4)
"""
FILES = {
    "deep.md": f"```python trace\n{DEEP}```\n",
    "a.md": f"# A\n\n```python trace sum\n#| caption: Adding up.\n{SOURCE}```\n",
    "tree.md": f"# Tree\n\n```python trace tree-steps\n#| step: 40\n{TREE}```\n",
    "cells.md": "# Cells\n\n" + cells("row = [2, 1]", "row.sort()\nn = row[0]", "print(n)"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("trace")).write(FILES).build()


def test_a_reader_steps_into_over_and_out_and_jumps_to_a_line(built, visit):
    page = visit(built.url("a.html"))
    cell, demo = Cell(page, "sum-code"), Demo(page, "sum")
    stack = demo.figure.locator("[data-shape=stack]")
    demo.press("Reset")
    for button, said, line in [
        ("Step", "Call main().", "def main():"),
        ("Over", "row becomes [4, 5].", "row = [4, 5]"),
        ("Over", "It prints “9”. main returns.", "print(total(row))"),
        ("Back", "total returns 9.", "return row[0]"),
    ]:
        expect(demo.press(button).status).to_have_text(said)
        expect(cell.figure.locator(".marked")).to_contain_text(line)
    cell.figure.locator(".line").nth(2).click()
    expect(demo.status).to_have_text("total returns 0.")
    expect(stack).to_have_attribute("aria-label", "Calls: Top level, main, total, total, total")
    expect(demo.press("Out").status).to_have_text("total returns 5.")

    listing = cell.figure.get_by_role("application")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        listing.press(key)
    expect(demo.status).to_have_text("row is [4, 5], which counts as true.")
    demo.figure.get_by_text("Call tree").click()
    expect(demo.figure.locator("details .shape:visible")).to_have_count(1)
    expect(demo.seek(demo.steps).figure.locator("details .shape:visible")).to_have_count(3)
    assert violations(page) == []
    demo.press("Full screen").page.keyboard.press("PageDown")
    expect(page.locator(".full .marked")).to_be_in_viewport()


def test_a_closed_call_tree_does_not_scroll_the_picture_away(built, visit):
    demo = Demo(visit(built.url("deep.html")), "trace")
    area = demo.figure.locator(".pictures")
    for step in range(demo.steps - 12, demo.steps - 2):
        demo.seek(step)
        assert area.evaluate(
            "(area) => [area.scrollHeight > area.clientHeight, area.scrollTop]"
        ) == [True, 0]


def test_an_edit_is_redrawn_even_if_it_raises_or_never_ends(built, visit):
    page = visit(built.url("a.html"))
    cell, demo = Cell(page, "sum-code"), Demo(page, "sum")
    assert "KeyError" in cell.run("ages = {'Al': 3}\nages['Bo'] += 1")
    expect(demo.status).to_have_text("The program stops with KeyError: 'Bo'")
    expect(demo.figure.locator("[data-shape=mapping]")).to_have_attribute(
        "aria-label", "ages: {'Al': 3}"
    )
    assert "SyntaxError" in cell.run("ages = {")
    expect(demo.figure.locator(".outdated")).to_be_visible()
    assert "Does it end?" in cell.run("while True:\n    x = 1")
    assert demo.steps > 20_000

    cell.run("import functools\n@functools.cache\ndef f(n): return n + 1\nf(1)")
    expect(demo.figure.locator("[data-shape=mapping]")).to_have_attribute("aria-label", "f: {1: 2}")
    cell.run("word = input()")
    cell.answer("hi")
    expect(demo.seek(1).status).to_have_text("word becomes 'hi'.")
    cell.run("import random\nroll = random.random()\nprint(roll)")
    expect(demo.seek(1).status).to_have_text(f"roll becomes {cell.text}.")
    page.reload()
    expect(demo.status).to_contain_text("roll becomes")
    assert cell.press("Revert").text == "9"
    expect(demo.settled().seek(1).status).to_have_text("Call main().")


def test_any_cell_steps_through_itself(built, visit):
    page = visit(built.url("cells.html"))
    cell = Cell(page, "cell-2").press("Step through").settled()
    demo = Demo(page, "cell-2-steps")
    expect(demo.status).to_have_text("row[0] and row[1] swap.")
    expect(demo.press("Step").status).to_have_text("n becomes 1.")
    assert violations(page) == []
    cell.run("n = 1 / 0")
    expect(demo.status).to_contain_text("ZeroDivisionError")
    assert Cell(page, "cell-3").run() == "1"
    cell.press("Step through")
    expect(page.locator("figure.demo")).to_have_count(0)


def test_without_javascript_there_is_a_picture(built, visit):
    page = visit(built.url("a.html"), java_script_enabled=False)
    expect(page.locator("[data-shape=array]:visible").first).to_have_attribute(
        "aria-label", "row: [4, 5]"
    )


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1280, "height": 720}}])
def test_code_and_picture_share_the_screen(built, visit, screen):
    page = visit(built.url("tree.html"), **screen)
    demo = Demo(page, "tree-steps")
    page.locator(".pair").evaluate("pair => pair.scrollIntoView({behavior: 'instant'})")
    assert demo.step == 40
    top = demo.button("Step").bounding_box()["y"]
    for _ in range(25):
        for part in (page.locator(".marked"), demo.status, demo.button("Step")):
            expect(part).to_be_in_viewport(ratio=0.4)
        for mark in demo.figure.locator("svg .t-current:visible").all()[:1]:
            expect(mark).to_be_in_viewport(ratio=0.5)
        demo.button("Step").dispatch_event("click")
    assert demo.button("Step").bounding_box()["y"] == top
    assert page.evaluate(SMALLEST) >= 10
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]


def test_mistakes_in_a_trace_are_named_by_line(project):
    fences = [
        "```python trace\n#| hide: [totl]\ntotal = 1\n```",
        "```python trace\n#| as: {x: blob}\nx = 1\n```",
        "```python trace\n#| as: {x: tree}\nx = 1\n```",
        "```python trace\nx = (\n```",
    ]
    refusal = project.write({f"{n}.md": fence for n, fence in enumerate(fences)}).refusal()
    for message in [
        "0.md:2: hide names totl, which is not in this code.",
        "1.md:2: as must be names with their shapes",
        "2.md:2: x never holds a value that can be drawn as a tree.",
        "3.md:2: SyntaxError",
    ]:
        assert message in refusal
    assert "4 problems" in refusal
