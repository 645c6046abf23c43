import os
import shutil
from hashlib import sha256
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_builder.output import Output
from site_builder.output.names import RECORD
from site_builder.problems import BuildError
from tests.site_builder.output.sites import build, edition, tree


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    (project / "content").mkdir(parents=True)
    (project / "content/a.md").write_text("# A")
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/notes.txt").write_text("notes")
    return project


@pytest.mark.parametrize(
    "out",
    [
        *(".", "..", "content", "Content", "content/new", "static", "theme/x", "build/../content"),
        *("to-project", "to-content", "to-content/new", "file", "file/x", "../theirs", "loop"),
    ],
)
def test_bad_folders_are_refused_untouched(project, out):
    (project / "file").write_text("mine")
    for link, target in [("to-project", "."), ("to-content", "content"), ("loop", "loop")]:
        (project / link).symlink_to(target)
    before = tree(project.parent)
    with pytest.raises(BuildError), Output(project / out, project):
        pytest.fail("the folder was accepted")
    assert tree(project.parent) == before


def test_others_files_survive(project):
    out = project / "build"
    (out / ".git").mkdir(parents=True)
    for name in [".git/HEAD", "CNAME", ".gitkeep", ".DS_Store"]:
        (out / name).write_text("theirs")
    build(project, {"old/a.html": b"a", "redirected.html": b"r", "CNAME": b"theirs"})
    (out / "old/mine.txt").write_text("theirs")
    (out / "redirected.html").write_text("theirs")
    assert build(project, {"new.html": b"n"}) == 2
    assert list(tree(out).values()).count(b"theirs") == 6
    assert not (out / "old/a.html").exists()


@pytest.mark.parametrize("uri", ["mine.txt", "mine.txt/a", "folder", "link/notes.txt", "alias"])
def test_nothing_of_others_is_displaced(project, uri):
    build(project, {"index.html": b"old"})
    out = project / "build"
    (out / "folder").mkdir()
    (out / "folder/mine.txt").write_text("mine")
    (out / "mine.txt").write_text("mine")
    (out / "link").symlink_to(project.parent / "theirs")
    (out / "alias").symlink_to(project.parent / "theirs/notes.txt")
    before = tree(project.parent)
    with pytest.raises(BuildError, match="did not write this"):
        build(project, {"index.html": b"new", uri: b"ours"})
    assert tree(project.parent) == before


def test_a_record_cannot_reach_outside(project):
    build(project, {"index.html": b"home"})
    out, notes = project / "build", project.parent / "theirs/notes.txt"
    (out / "link").symlink_to(notes.parent)
    (out / ".git").mkdir()
    (out / ".git/HEAD").write_text("notes")
    with (out / RECORD).open("a") as record:
        for uri in ["../../theirs/notes.txt", notes, "link/notes.txt", ".git/HEAD", "", "\0"]:
            print(f"{sha256(b'notes').hexdigest()}  {uri}", file=record)
    assert build(project, {"index.html": b"home"}) == 0
    assert notes.exists() and (out / ".git/HEAD").exists()


@pytest.mark.parametrize("uri", ["../a", "/a", "a//b", "a\\b", "a\nb", ".Git/x", "", RECORD])
def test_bad_names(project, uri):
    with pytest.raises(BuildError, match="cannot hold a file named"):
        build(project, {uri: b""})


@pytest.mark.parametrize(
    "pair", [("a", "a"), ("a", "A"), ("a", "a/b"), ("a/b/c", "A"), ("a/b", "A/c"), ("é", "e\u0301")]
)
def test_clashing_names(project, pair):
    with Output(project / "build", project) as output:
        output.add(pair[0], b"1")
        output.add(pair[0], b"1")
        with pytest.raises(BuildError, match="both"):
            output.add(pair[1], b"2")


@pytest.mark.parametrize("had_site", [False, True])
def test_leaving_without_commit_changes_nothing(project, had_site):
    if had_site:
        build(project, edition("old"), "a/b")
    before = tree(project)
    with Output(project / "a/b", project) as output:
        output.add("index.html", b"new")
    assert tree(project) == before


def test_only_differences_are_written(project):
    assert build(project, edition("a")) == 3
    script = project / "build/assets/a.js"
    os.utime(script, (0, 0))
    (project / "build/index.html").write_text("damaged")
    assert build(project, edition("a")) == 1
    assert script.stat().st_mtime == 0
    assert (project / "build/index.html").read_bytes() == edition("a")["index.html"]


def test_copy(project):
    for changed in (1, 0):
        with Output(project / "build", project) as output:
            output.copy("a.txt", project / "content/a.md")
            with pytest.raises(BuildError, match=r"content/gone\.png"):
                output.copy("gone.png", project / "content/gone.png")
            assert output.commit() == changed
    assert (project / "build/a.txt").read_text() == "# A"


def test_keep(project):
    out = project / "build"
    build(project, dict.fromkeys(["kept", "deleted", "edited", "outdated", "dropped"], b"x"))
    (out / "deleted").unlink()
    (out / "edited").write_text("by hand")
    with Output(out, project) as failed:
        failed.add("outdated", b"never committed")
    for _ in range(2):
        with Output(out, project) as output:
            asked = ["kept", "deleted", "edited", "outdated", "unknown"]
            assert [uri for uri in asked if output.keep(uri)] == ["kept"]
            output.commit()
    assert set(tree(out)) == {RECORD, "kept", "edited"}


# One from each group, so that names clash between builds but never within one.
sites = st.tuples(
    st.sampled_from(["a", "A", "a/b", "A/b", "a/b/c.html", "z"]),
    st.sampled_from(["d/e.html", "d/E.html", "d/f/g", "é ☃.js"]),
).flatmap(lambda uris: st.fixed_dictionaries({uri: st.binary(max_size=1) for uri in uris}))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(history=st.lists(sites, min_size=2, max_size=4))
def test_any_history_ends_as_a_clean_build(tmp_path_factory, history):
    project = tmp_path_factory.mktemp("history")
    for site in history:
        build(project, site)
    build(project, history[-1], "clean")
    found = tree(project / "build")
    assert found == tree(project / "clean")
    assert {uri: data for uri, data in found.items() if data is not None and uri != RECORD} == site


def write_zip(project, file):
    with Output(project / "build", project) as output:
        for uri, data in edition("é").items():
            output.add(uri, data)
        output.commit()
        output.write_zip(project / file)
    return project / file


def test_the_archive_holds_only_the_site_and_is_reproducible(project):
    first = write_zip(project, "site.zip").read_bytes()
    shutil.rmtree(project / "build")
    (project / "build").mkdir()
    (project / "build/CNAME").write_text("example.org")
    assert write_zip(project, "site.zip").read_bytes() == first
    with ZipFile(project / "site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == edition("é")
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


@pytest.mark.parametrize(
    "file", ["build/a.zip", "content/a.zip", "static/a.zip", "../theirs", "notes.txt", "other.zip"]
)
def test_bad_places_for_the_archive(project, file):
    build(project, edition("é"))
    (project / "notes.txt").write_text("notes")
    ZipFile(project / "other.zip", "w").close()
    before = tree(project.parent)
    with pytest.raises(BuildError, match="--zip"):
        write_zip(project, file)
    assert tree(project.parent) == before
