"""What an article's Python can touch in a build, and what is published of what it touched."""

import re
import subprocess

from site_builder.python import host
from tests.pages_server import pages_server
from tests.projects import cells, everything_in, snapshot


def output_of(project, page="a.html"):
    return re.findall(r"<output[^>]*><pre>(.*?)\n?</pre>", project.page(page), re.DOTALL)


def test_nothing_on_disk_changes(project):
    code = """
        import os, sqlite3
        print(open("scores.txt").read(), file=open("scores.txt", "w"))
        os.mkdir("made")
        os.remove("gone.txt")
        os.rename("empty", "moved")
        sqlite3.connect("new.db").executescript("create table t (x)")
        print(*sorted(os.listdir()))
    """
    project.write({"a.md": cells(code), "scores.txt": "9 8 7", "gone.txt": "here"})
    (project.content / "empty").mkdir()
    before = snapshot(project.content), sorted(project.content.iterdir())
    assert output_of(project.build()) == ["a.md made moved new.db scores.txt"]
    assert (snapshot(project.content), sorted(project.content.iterdir())) == before


def test_deno_has_no_rights(tmp_path):
    """The host's flags, on a script that has Deno's whole interface."""
    (tmp_path / "secret.txt").write_text("secret")
    with pages_server(tmp_path) as server:
        attempts = {
            "read": f"Deno.readTextFile({str(tmp_path / 'secret.txt')!r})",
            "write": f"Deno.writeTextFile({str(tmp_path / 'written')!r}, '')",
            "fetch": f"fetch({server.url!r})",
            "import": f"import({server.url!r} + 'x.js')",
            "run": "new Deno.Command(Deno.execPath(), {args: ['--version']}).output()",
            "env": "Deno.env.get('HOME')",
        }
        script = tmp_path / "try.js"
        script.write_text(
            "".join(
                f"try {{ await {code}; console.log('{name}') }} catch {{}}\n"
                for name, code in attempts.items()
            )
            + "console.log('done')"
        )
        command = [host.deno_program(), "run", *host.FLAGS, script]
        assert subprocess.check_output(command, text=True).split() == ["done"]
        assert not server.requests


def test_a_value_sees_the_very_run_of_the_cell_above(project):
    roll = "import os, time\nroll = f'{time.time_ns()}{os.urandom(4).hex()}'\nprint(roll)"
    for values in ("`{python} roll`", "`{python} roll` `{python} roll + ''`"):
        project.write({"a.md": f"{cells(roll)}\n{values}"}).build()
        (printed,) = output_of(project)
        assert f"<p>{' '.join([printed] * values.count('{python}'))}</p>" in project.page("a.html")


def test_nothing_feels_a_later_cell_and_no_cell_feels_a_value(project):
    module = """
        from decimal import Decimal, getcontext
        from stepthrough import demo
        DATA = [1, 2, 3]
        @demo
        def third(): return f"{Decimal(1) / 3} {len(DATA)}"
    """
    article = f"""{cells("print(Decimal(1) / 7)")}
`{{python}} Decimal(2) / 3` `{{python}} DATA.pop()` `{{python}} DATA.pop()`
{cells("getcontext().prec = 3; print(DATA.pop(), Decimal(1) / 7)")}
`{{python}} result_of("third")`
```demo third
```"""
    page = project.write({"a.md": article, "a.py": module}).build().page("a.html")
    assert output_of(project) == ["0.1428571428571428571428571429", "3 0.143"]
    assert "<p>0.6666666666666666666666666667 3 2</p>" in page
    assert page.count(f">0.{'3' * 28} 3</p>") == 2


def test_the_browsers_python_decides_what_is_valid(project):
    project.write({"a.md": cells('print(f"{"a"}")')})
    assert output_of(project.build()) == ["a"]
    project.write({"a.md": cells("lazy import json")})
    project.write({"b.md": cells("import random\nrandom.sample(range(10**10), 2)")})
    report = project.refusal()
    assert "content/a.md:2: SyntaxError" in report
    assert "content/b.md:3: OverflowError" in report


def test_where_the_hosts_python_lives_is_no_matter(project, tmp_path):
    """As with Homebrew, whose library is not under the prefix that its Python reports."""
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.base_prefix = '/opt/elsewhere'")
    project.write({"a.md": cells("import statistics\nprint(statistics.mean([1, 3]))")})
    assert output_of(project.build(also_on_path=tmp_path)) == ["2"]


def test_only_files_that_a_readers_code_can_reach_are_published(project):
    module = """
        import helper as h
        from stepthrough import *
        MARKS = "marks.csv"
        def read():
            import answers
            return open(MARKS).read() + open("pay.csv").read()
        def level(name): return open({"a": "a.txt", "b": "b.txt"}[name]).read()
        @demo
        def show(name: Annotated[str, Choice("a", "b")] = "a"):
            read = level(name)
            return read + h.note(name)
        @show.on_click
        def hint(click): return {"name": open("hint.txt").read()}
        @demo
        def unused(): return open("pay.csv").read()
    """
    helper = "def note(n): return '' if n == 'a' else open('note.txt').read()\n"
    helper += "def secret(): return open('pay.csv').read()"
    project.write({"a.py": module, "helper.py": helper})
    project.write({name: f"PUBLIC {name}" for name in ("a.txt", "b.txt", "hint.txt", "note.txt")})
    project.write(dict.fromkeys(("marks.csv", "pay.csv", "answers.py"), "TOP_PRIVATE = 1"))
    for value in ("`{python} len(read())`", ""):
        project.write({"a.md": f"{value}\n```demo show\n```\n" + cells("open('a.txt').read()")})
        published = everything_in(project.build().out)
        assert published.count(b"PUBLIC b.txt") == published.count(b"PUBLIC note.txt") == 1
        assert b"PUBLIC hint.txt" in published
        assert b"TOP_PRIVATE" not in published


def test_neither_a_drafts_code_nor_the_machines_path_is_published(project, tmp_path):
    code = "from pathlib import Path\nprint(Path.cwd().parent, Path.home(), Path('..').resolve())"
    project.write({"a.md": f"---\nfiles: ['*.py']\n---\n{cells(code)}", "tool.py": "FOR_ALL = 1"})
    project.write({"soon.md": "---\ndraft: true\n---", "soon.py": "TOP_PRIVATE = 1"})
    published = everything_in(project.build().out)
    assert b"FOR_ALL" in published
    assert b"TOP_PRIVATE" not in published and str(tmp_path).encode() not in published
    assert output_of(project) == ["/ /home/pyodide /"]


def test_output_is_capped(project):
    project.write({"a.md": cells("for n in range(9999): print(n)", "print('x' * 10**6)")}).build()
    lines, wide = output_of(project)
    assert lines.splitlines()[1999] == "1999"
    assert lines.splitlines()[-1].startswith("[Output stops here") and lines.count("\n") < 2004
    assert 100_000 < len(wide) < 100_200
