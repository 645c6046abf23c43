"""When an answer is reused, and when it is stale."""

import os

import pytest

from site_builder.build import Builder
from site_builder.execute.content import Watcher
from site_builder.python.host import Host
from tests.projects import cells, everything_in

ARTICLE = f"""
Prose, `{{python}} os.path.getsize("data.csv")` and `{{python}} os.path.exists("later.txt")`.
{cells("print(open('words.txt').read(), len(os.listdir('levels')))")}
```demo grid
caption: A caption.
```
[A phrase](#grid?heuristic=none)
"""
FILES = {
    "a.md": ARTICLE,
    "a.py": "import os",
    "data.csv": "1,2",
    "words.txt": "one",
    "levels/1": "",
}


@pytest.fixture
def build(project, monkeypatch):
    """Builds with a new builder, and gives the kinds of action that reached a host."""
    performed, perform = [], Host.perform

    def noting(self, action, *rest):
        performed.append(action.split(b'"')[3].decode())
        return perform(self, action, *rest)

    def build(files):
        performed.clear()
        project.write(files)
        with Builder(project.root, project.out) as builder:
            builder.build(lambda *_: None)
        return performed

    monkeypatch.setattr(Host, "perform", noting)
    return build


def test_a_site_with_no_python_starts_none(build, monkeypatch):
    monkeypatch.setattr(Host, "__init__", lambda *_: pytest.fail("Deno was started"))
    assert build({"a.md": "```python\n1\n```", "a.py": "print(1)"}) == []


def test_a_change_of_prose_or_of_other_files_starts_no_python(project, build, monkeypatch):
    assert build(FILES).count("cell") == 1
    monkeypatch.setattr(Host, "__init__", lambda *_: pytest.fail("Deno was started"))
    reworded = "# Title\n\nMore.\n" + ARTICLE.replace("A caption", "Reworded")
    for change in ({"a.md": reworded}, {"other.txt": "", "b.md": ""}, {"data.csv": "3,4"}):
        assert build(change) == []
    assert "Reworded" in project.page("a.html")


def test_what_a_run_read_listed_or_measured_makes_it_stale(project, build):
    build(FILES)
    for change, shown in [
        ({"data.csv": "1,2,3"}, "Prose, 5 and False"),
        ({"later.txt": ""}, "Prose, 5 and True"),
        ({"words.txt": "two"}, "two 1"),
        ({"levels/2": ""}, "two 2"),
    ]:
        assert build(change) == ["open", "evaluate", "evaluate", "cell"]
        assert shown in project.page("a.html")
    # The phrase, and the two positions of the choice that it has stood for.
    assert build({"a.md": ARTICLE.replace("=none", "=inflated")}) == ["open", *["prepare"] * 3]
    assert {"describe", "draw", "cell"} <= set(build({"a.py": "import os, re"}))


def test_a_new_file_under_a_listed_pattern_is_shipped(project):
    project.write({"a.md": f"---\nfiles: [notes/*]\n---\n{cells('1')}", "notes/a": ""}).build()
    assert b"SECOND_NOTE" in everything_in(project.write({"notes/b": "SECOND_NOTE"}).build().out)


def test_a_file_saved_during_a_build_is_seen_by_the_next(project, build, monkeypatch):
    read = Watcher.read

    def read_and_then_save(self, path):
        data = read(self, path)
        project.write({path: "new"})
        os.utime(project.content / path, (0, 0))
        return data

    monkeypatch.setattr(Watcher, "read", read_and_then_save)
    build({"a.md": "`{python} open('x.txt').read()`", "x.txt": "old"})
    assert "<p>old</p>" in project.page("a.html")
    build({})
    assert "<p>new</p>" in project.page("a.html")


def test_one_host_serves_articles_and_builds_without_mixing_them(project):
    with Builder(project.root, project.out) as builder:
        for word in ("one", "two"):
            seen = "`{python} open('w.txt').read(), hasattr(__import__('os'), 'mark')`"
            vandal = "import os\nos.mark = open('w.txt', 'w').write('x')"
            project.write(
                {"w.txt": word, **{f"{n}.md": f"{seen}\n{cells(vandal)}" for n in range(6)}}
            )
            builder.build(lambda *_: None)
            assert all(f"{word}&#x27;, False" in project.page(f"{n}.html") for n in range(6))
