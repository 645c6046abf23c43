import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from site_builder.output import Output
from tests.site_builder.output.sites import build, edition, tree, works


def start(project, name, how="kill", step=1000):
    command = [sys.executable, "-m", "tests.site_builder.output.sites", project, name, how]
    return subprocess.Popen(
        [*command, str(step)],
        cwd=Path(__file__).parents[3],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def clean(tmp_path, name):
    build(tmp_path / f"clean-{name}", edition(name))
    return tree(tmp_path / f"clean-{name}/build")


@pytest.mark.parametrize(("how", "had_site"), [("kill", True), ("kill", False), ("full", True)])
def test_failing_at_every_step(tmp_path, how, had_site):
    # The next build puts a file where the failed one wanted a folder.
    following = edition("next") | {"new": b"file"}
    build(tmp_path, following)
    failures = 0
    for step in count():
        project = tmp_path / str(step)
        if had_site:
            build(project, edition("old"))
        process = start(project, "new", how, step)
        said = process.communicate()[0].strip()
        if said == "finished":
            break
        if process.returncode:
            failures += 1
            full = f"Could not write here: {os.strerror(errno.ENOSPC)}."
            assert said == (full if how == "full" else "")
        assert not had_site or works(project / "build")
        build(project, following)
        assert tree(project / "build") == tree(tmp_path / "build")
    assert failures >= 10


def test_a_second_build_waits(tmp_path):
    with Output(tmp_path / "build", tmp_path) as output:
        process = start(tmp_path, "second")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(timeout=0.5)
        output.add("index.html", b"first")
        output.commit()
    assert process.communicate()[0].strip() == "finished"
    assert tree(tmp_path / "build") == clean(tmp_path, "second")


def test_racing_builds_leave_one_whole_site(tmp_path):
    processes = [start(tmp_path, name) for name in "abcde"]
    assert {process.communicate()[0].strip() for process in processes} == {"finished"}
    assert tree(tmp_path / "build") in [clean(tmp_path, name) for name in "abcde"]
