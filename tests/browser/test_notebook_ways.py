"""Cells behave as Python and Jupyter do. Every page here is opened from disk."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Cell, Demo, python_is
from tests.pages_server import pages_server
from tests.projects import Project, cells

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg=="
)
# Each cell, and what it shows.
SCRIPTS = {
    "import asyncio\nasync def f():\n    await asyncio.sleep(0.01)\n    return 7\nawait f()": "7",
    "task = None\nasync def g(): return await asyncio.gather(f(), asyncio.to_thread(abs, -2))\n"
    "asyncio.run(g())": "[7, 2]",
    "task = asyncio.ensure_future(f())\nawait asyncio.sleep(0)": "",
    "await task": "7",
    "import sys\nprint('before')\nsys.exit(0)\nprint('after')": "before",
    "exit()": "",
    "import unittest\nclass T(unittest.TestCase):\n    def test_it(self): pass\nunittest.main()": (
        r"(?s)\.\n-+\nRan 1 test in .*OK"
    ),
    "def area(r):\n    'Of a circle.'\n    return r\nhelp(area)": (
        r"(?s)Help on function area .*area\(r\)\n    Of a circle\."
    ),
    "import random\nhelp(random.choice)": r"(?s).*Choose a random element from a non-empty.*",
    "import inspect\nprint(inspect.getsource(area), inspect.getsource(T))": (
        r"(?s)def area\(r\):.*return r\n class T\(unittest.TestCase\):\n    def test_it.*"
    ),
    "import traceback\ntry:\n    area(1, 2)\nexcept TypeError:\n    traceback.print_exc()": (
        r"(?s)Traceback.*line 3, in <module>\n    area\(1, 2\)\n.*TypeError.*"
    ),
    "for n in range(200_000, 8, -1):\n    print(n, end='\\r')": "9",
    "print('a\\r\\nb', end='')\nprint('\\rc \\x1b[1;32mgreen\\x1b[0m <b>')": "a\nc green <b>",
    "1 + 1;": "",
    "(n for n in 'a')": "<generator object <genexpr> at 0x[0-9a-f]+>",
}


def matches(text, wanted):
    return text == wanted or re.fullmatch(wanted, text) is not None


def test_scripts_give_what_python_gives_both_built_and_live(project, visit):
    page = visit(project.write({"a.md": cells(*SCRIPTS)}).build().url("a.html"))
    for number, (source, wanted) in enumerate(SCRIPTS.items(), 1):
        cell = Cell(page, f"cell-{number}")
        assert matches(cell.text, wanted), source
        assert matches(cell.run(), wanted), source
    green = page.locator("output span", has_text="green")
    assert green.evaluate("e => getComputedStyle(e).color") == "rgb(19, 105, 61)"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    article = cells("import random\nbase = 20", "base + 1", "base + 2")
    return Project(tmp_path_factory.mktemp("pair")).write({"a.md": article}).build().url("a.html")


def test_input_asks_in_the_output_and_keeps_what_came_before(pair, visit):
    page = visit(pair)
    cell = Cell(page, "cell-2")
    secret = cell.run(
        "import time\nprint(random.random(), time.time())\nkept = random.random()\nprint(kept)\n"
        "while True:\n    try:\n        age = int(input('Age? '))\n        break\n"
        "    except:\n        print('A number, please.')\nprint(age + 1, kept)"
    ).splitlines()[:2]
    expect(cell.output.get_by_role("textbox", name="Age?")).to_be_focused()
    cell.answer("<b>old")
    expect(cell.output.get_by_role("textbox")).to_be_focused()
    assert cell.answer("41").text.splitlines() == [
        *secret,
        *("Age? <b>old", "A number, please.", "Age? 41", f"42 {secret[1]}"),
    ]
    assert Cell(page, "cell-3").run("age") == "41"
    cell.run("import sys\nsys.stdin.read()")
    cell.answer("one")
    page.keyboard.press("Control+d")
    expect(cell.output).to_contain_text("'one\\n'")


def test_options(project, visit):
    article = cells(
        "#| echo: false\nunit = 'years'\nprint('Only this.')",
        "#| input: [007, 'yes']\n#| caption: In *`{python} unit`*.\n"
        "print(input('A? '), input('B? '))",
        "#| error: true\n#| label: quarto\nhalf = 0.5\nimport nosuch",
        "#| error: true\nif x",
        "def twice(n): return 2 * n\nprint(random_free := 1)\nprint(twice(int(input('N? '))))",
        "twice(half)",
    )
    page = visit(project.write({"a.md": article}).build().url("a.html"))
    hidden, given, failing, _, asking, last = (Cell(page, f"cell-{n}") for n in range(1, 7))
    assert "#|" not in page.inner_text("main")
    assert hidden.figure.inner_text().strip() == "Only this."
    assert given.text == "A? 007\nB? yes\n007 yes"
    expect(given.figure.locator("figcaption em")).to_have_text("years")
    report = "Line 2: import nosuch\nModuleNotFoundError: No module named 'nosuch'"
    assert failing.text == failing.run() == report
    assert last.text == last.run() == "1.0"
    assert asking.answer("4").text == "1\nN? 4\n8"
    assert last.run("unit") == "'years'"


def test_mistakes_in_options_and_lines_after_them(project):
    project.write(
        {"a.md": cells("#| eco: false\n#| error: maybe\n1"), "c.md": cells("#| error: true\n1")}
    )
    project.write(
        {
            "b.md": cells("#| echo: false\n#| input: [1]\n1 / 0"),
            "d.md": "```demo grid\nstep: 99\n```",
        }
    )
    report = project.refusal()
    assert re.findall(r"^content/(\S+): ", report, re.M) == [
        "a.md:2",
        "a.md:3",
        "b.md:4",
        "c.md:1",
        "d.md:2",
    ]
    assert "Did you mean echo?" in report and "meant to raise, but it did not" in report


def test_output_alone_ships_no_python_and_a_demo_opens_on_its_step(project, visit):
    own = "from stepthrough import demo\n@demo\ndef own(step=1):\n    yield\n    yield f'{step}'"
    demos = "```demo grid\nstep: 0\ncontrols: []\n```\n```demo own\nstep: 5\n```"
    project.write({"a.md": cells("#| echo: false\nprint(len('TOP_PRIVATE'))")}).build()
    assert "TOP_PRIVATE" not in project.page("a.html")
    assert not (project.out / "assets/python").exists()
    page = visit(project.write({"b.md": demos, "b.py": own}).build().url("b.html"))
    assert Demo(page, "grid").press("Step").step == 1
    assert (Demo(page, "own").step, Demo(page, "own").status.inner_text()) == (1, "5")


def test_rich_results_show_with_no_script_and_no_request(project, visit, tmp_path):
    with pages_server(tmp_path) as server:
        trap = f"{server.url}trap"
        html = (
            f"<style>@import '{trap}'</style><script>self.hit=1</script>"
            f"<img src={trap} onerror=self.hit=1>"
            f"<table><tr><td style='color: rgb(1, 2, 3)'><a href={trap}>cell</a></td>"
            f"<td style='background: url({trap})'>two</td></tr></table><iframe src={trap}></iframe>"
            f"<meta http-equiv=refresh content='0;url={trap}'><link rel=stylesheet href={trap}>"
            "</div></figure>"
        )
        svg = f"<svg width='40' height='30' onload='self.hit=1'><image href='{trap}'/></svg>"
        forms = {
            "html": html,
            "svg": svg,
            "png": PNG,
            "mimebundle": {"text/html": "<b>bundled</b>"},
        }
        sources = [
            f"class A:\n    def _repr_{kind}_(self, **_): return {data!r}\nA()"
            for kind, data in forms.items()
        ]
        demo = f"""
            from stepthrough import *
            class A(str):
                def _repr_html_(self): return self
            @demo
            def show(again: Annotated[bool, Switch()] = False):
                figure = Figure(A({html!r}))
                yield
                figure.show(A(f"<i>{{again}}</i>"))
                yield
        """
        project.write({"a.md": cells(*sources, "A") + "```demo show\n```", "a.py": demo}).build()
        page = visit(project.url("a.html"))
        live = [Cell(page, f"cell-{n}") for n in range(1, 6)]
        table, vector, pixel, bundle, itself = (cell.output for cell in live)
        figure = Demo(page, "show")
        for again in (False, True):
            assert table.inner_text().split() == ["cell", "two"]
            expect(table.locator("td").first).to_have_css("color", "rgb(1, 2, 3)")
            expect(vector.locator("img")).to_have_js_property("naturalWidth", 40)
            expect(pixel.locator("img")).to_have_js_property("naturalWidth", 1)
            expect(bundle.locator("b")).to_have_text("bundled")
            expect(itself).to_have_text("<class '__main__.A'>")
            assert figure.figure.locator(".scene").inner_text().split() == [str(again)]
            assert figure.press("Back").figure.locator(".scene").inner_text().split() == [
                "cell",
                "two",
            ]
            assert (
                page.locator("main figure :is(a, iframe, link, meta, style, [onerror])").count()
                == 0
            )
            for cell in live:
                cell.run()
            figure.figure.get_by_role("switch").check()
            figure.settled()
        assert page.evaluate("self.hit") is None and not server.requests


def test_each_run_rolls_again_and_the_cells_above_keep_theirs(pair, visit):
    page = visit(pair)
    first, second, third = (Cell(page, f"cell-{n}") for n in (1, 2, 3))
    roll = first.run("import random, uuid\nrng = random.Random()\nroll = random.random()\nroll")
    second.write("roll, random.random(), rng.random(), uuid.uuid4().hex")
    rolls = [second.run().split(", ") for _ in range(3)]
    assert {each[0] for each in rolls} == {f"({roll}"}
    assert len({number for each in rolls for number in each[1:]}) == 9
    third.write("while True: pass").press("Run").press("Stop")  # Every checkpoint is lost.
    assert third.run("roll") == roll
    first.run("import random\nrandom.seed(1)")
    assert second.run("random.random()") == second.run() == "0.13436424411240122"


def test_outdated_output_says_so_and_one_press_updates_it(pair, visit):
    page = visit(pair)
    first, second, third = (Cell(page, f"cell-{n}") for n in (1, 2, 3))
    notices = page.get_by_text("out of date").locator("visible=true")
    first.run()
    expect(notices).to_have_count(0)
    first.run("base = 100")
    expect(notices).to_have_count(2)
    assert third.press("Update").text == "102"
    assert second.press("Update").text == "101"
    expect(notices).to_have_count(0)
    first.press("Revert")
    expect(notices).to_have_count(2)
    assert second.press("Update").text == "21"


def test_a_cell_runs_on_what_those_above_last_ran_with_success(pair, visit):
    page = visit(pair)
    first, second = Cell(page, "cell-1"), Cell(page, "cell-2")
    first.run("base = 5")
    first.run("base = 1 / 0")
    assert second.run() == "6"
    first.write("while True: pass")
    assert second.run() == "6"
    page.reload()
    expect(first.editor).to_have_text("while True: pass")
    assert second.run() == "21"
    expect(second.figure.locator(".note")).to_contain_text("has not run")


def test_cells_above_are_not_run_again(pair, visit):
    page = visit(pair)
    first, second, third = (Cell(page, f"cell-{n}") for n in (1, 2, 3))
    when = first.run("import time\ntime.sleep(0.2)\nwhen = time.time()\nwhen")
    assert (
        second.run("when") == third.run("when") == third.run("+when") == second.run("+when") == when
    )


def test_the_editor_follows_indents_matches_brackets_and_completes(pair, visit):
    page = visit(pair)
    cell, keys = Cell(page, "cell-2"), page.keyboard
    page.clock.set_fixed_time(1)  # The editor indents by a parse that it ends after 20 ms.
    for indent in ("\t", "  "):
        cell.write(f"if base:\n{indent}x = 1")
        keys.press("Enter")
        keys.type("if x:")
        keys.press("Enter")
        keys.type("print((x))")
        assert cell.figure.locator(".cm-line").last.text_content() == f"{indent * 2}print((x))"
        expect(cell.figure.locator(".cm-matchingBracket")).to_have_count(2)
        assert cell.run() == "1"
    cell.write("1 + ")
    keys.insert_text("bas")  # At once, so that the list is made only once.
    expect(page.get_by_role("option", selected=True)).to_have_text("base")
    page.clock.set_fixed_time(2)  # The editor ignores a key that comes as the list opens.
    keys.press("Enter")
    assert cell.run() == "21"


def test_a_traceback_quotes_every_cell_and_explains_curly_quotes(pair, visit):
    page = visit(pair)
    Cell(page, "cell-1").run("def half(n):\n    return n / 0")
    cell = Cell(page, "cell-2")
    assert cell.run("n = 4\nhalf(4)").splitlines() == [
        "Line 2: half(4)",
        "cell 1, line 2, in half: return n / 0",
        "ZeroDivisionError: division by zero",
    ]
    expect(cell.figure.locator(".failed")).to_have_text("half(4)")
    assert "Use straight quotes" in cell.run("print(“hi”)")


def test_a_sandboxed_frame_says_what_it_must_allow(visit, project):
    project.write({"a.md": cells("6 * 7")}).build()
    with pages_server(project.out) as server:
        for allowed, phase in (("", "failed"), ("allow-same-origin", "ready")):
            frame = f'<iframe src="a.html" sandbox="allow-scripts {allowed}" width=900 height=600>'
            (project.out / "host.html").write_text(
                f'<link rel="icon" href="data:,">{frame}</iframe>'
            )
            inside = visit(f"{server.url}host.html").frame_locator("iframe")
            python_is(inside, phase)
            if not allowed:
                expect(inside.get_by_role("alert")).to_contain_text("must have allow-same-origin")


def test_a_cell_that_an_edit_breaks_does_not_stop_those_below(project, visit):
    caption = "#| caption: Half is `{python} half`.\nhalf = whole / 2"
    article = cells("whole = 8", caption, "#| error: true\n1 / 0", "print(whole)")
    page = visit(project.write({"a.md": article}).build().url("a.html"))
    first, second, third, last = (Cell(page, f"cell-{n}") for n in (1, 2, 3, 4))
    expect(second.figure.locator("figcaption")).to_have_text("Half is 4.")
    third.run()
    expect(last.figure.locator(".outdated")).to_be_hidden()
    first.run("whole = 'eight'")
    assert last.run() == "eight"
    expect(last.figure.locator(".note")).to_contain_text(re.compile("Cell 2 now fails.*TypeError"))


def test_quartos_options_that_hold_something_back_are_refused(project):
    article = cells("#| include: false\n1", "#| eval: false\n1", "#| eval: true\n1")
    report = project.write({"a.md": article}).refusal()
    assert "a.md:2: include must be left out" in report and "a.md:6: eval must" in report
    assert "2 problems" in report
