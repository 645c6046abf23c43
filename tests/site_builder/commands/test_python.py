"""An article's Python at build time: its errors, its imports and what it may read."""

import re

DEMO = "```demo show\n```"
HEADER = "from stepthrough import *\n@demo\ndef show(size: Annotated[int, Slider(1, 9)] = 3):\n"


def places(report):
    return re.findall(r"^content/(\S+): ", report, re.MULTILINE)


def test_an_exception_shows_the_authors_frames_only(project):
    project.write(
        {
            "a.md": DEMO,
            "a.py": f"import helper\n{HEADER}    yield helper.draw()",
            "helper.py": "from stepthrough import *\ndef draw():\n    Bars([1]).paint(0, 'pink')",
        }
    )
    report = project.refusal()
    assert report.startswith("content/helper.py:3: ValueError: Unknown tone 'pink'. The tones are")
    assert report.endswith(
        "    Called from content/a.py:5\n    Called from content/a.md:1\n\n1 problem.\n"
    )


def test_endless_code_is_stopped_at_its_own_line(project):
    project.write(
        {
            "site.toml": "time_limit = 2",
            "é.md": DEMO,
            "é.py": f"{HEADER}    while True: pass",
            "c.md": "text\n\n```python live\nx = 1\nsum(iter(int, 1))\n```",
        }
    )
    report = project.refusal()
    assert places(report) == ["c.md:5", "é.py:4"]
    assert report.count("still running at the time limit of 2 s.") == 2


def test_a_demo_that_yields_for_ever_is_stopped_at_its_own_line(project):
    project.write({"a.md": DEMO, "a.py": f"{HEADER}    while True:\n        yield"})
    report = project.refusal()
    assert places(report) == ["a.py:5"]
    assert "A demo can yield at most 50,000 times" in report


def test_every_failure_in_an_article_is_reported_once(project):
    text = """
        ```python live
        x = 1 / 0
        ```
        `{python} x` and `{python} int('y')`
        ```python live
        def f(:
        ```
        ```demo grid
        colour: red
        factor: 0
        ```
        `{python} result_of("grid")`
    """
    project.write({"a.md": text, "b.md": DEMO, "b.py": "import os\nos._exit(7)"})
    report = project.refusal()
    assert places(report) == ["a.md:2", "a.md:4", "a.md:6", "a.md:9", "a.md:10", "b.py"]
    assert "NameError" not in report


def test_an_import_that_the_browser_lacks_fails_the_build(project):
    unused = """
        def later():
            import tkinter
            import pytest
        try:
            import numpy
        except ImportError:
            pass
    """
    project.write({"a.md": DEMO, "a.py": f"import helper\n{HEADER}    pass", "helper.py": unused})
    project.write({"b.md": "```python live\nimport jinja2\n```"})
    project.write({"c.md": "```python live\nimport far\n```", "sub/far.py": ""})
    report = project.refusal()
    assert places(report) == ["b.md:2", "c.md:2", "helper.py:2", "helper.py:3"]
    assert "Move sub/far.py to one of them" in report
    assert "tkinter does not exist in the browser's Python" in report
    assert "add packages: [jinja2] to the front matter" in report


def test_data_that_will_not_be_shipped_fails_the_build(project):
    project.write({".env": "SECRET", "../outside.txt": "x", "soon.md": "---\ndraft: true\n---"})
    for name, path in (("a", ".env"), ("b", "../outside.txt"), ("c", "soon.md")):
        project.write({f"{name}.md": f"```python live\nlen(open({path!r}).read())\n```"})
    assert places(project.refusal()) == ["a.md:2", "b.md:2", "c.md"]


def test_two_articles_may_use_the_same_names(project):
    for folder in ("one", "two"):
        project.write(
            {
                f"{folder}/random.md": "`{python} helper.NAME` `{python} hasattr(random, 'mark')`",
                f"{folder}/random.py": "import helper, random\nassert random.random() < 1",
                f"{folder}/helper.py": f"NAME = {folder!r}",
                f"{folder}/vandal.md": "`{python} setattr(__import__('random'), 'mark', 1)`",
            }
        )
    project.build()
    assert "<p>one False</p>" in project.page("one/random.html")
    assert "<p>two False</p>" in project.page("two/random.html")


def test_a_demo_with_nothing_to_change_ships_no_python(project):
    project.write(
        {"a.md": "```demo show\ncontrols: []\n```", "a.py": f"{HEADER}    yield\n    yield"}
    )
    assert 'data-steps="1"' in project.build().page("a.html")
    assert not (project.out / "assets/python").exists()


def test_content_may_be_a_link_and_a_cell_may_read_back_its_own_file(project, tmp_path):
    cell = "from pathlib import Path\nPath('copy.txt').write_text(open('n.txt').read())"
    project.write(
        {"n.txt": "seven", "a.md": f"```python live\n{cell}\nopen('copy.txt').read()\n```"}
    )
    project.content.rename(tmp_path / "elsewhere")
    project.content.symlink_to(tmp_path / "elsewhere")
    assert ">'seven'</pre>" in project.build().page("a.html")
