"""Files are read as they were meant, on any system."""

import os
import sys
from xml.etree import ElementTree

import pytest

from site_builder.atomic import replacing
from site_builder.project.options import read_options


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[("010", 10), ("0o10", 8), ("0x1F", 31), ("-7", -7), ("1_000", 1000), ("1e-3", 0.001)],
        *[("1:30", "1:30"), ("[yes, no]", ["yes", "no"]), ("2027-01-31", "2027-01-31")],
        *[("True", True), ("~", None), ("", None), (".5", 0.5), ("'1'", "1"), ("=", "=")],
    ],
)
def test_options_are_yaml_1_2(typed, value):
    assert repr(read_options(f"a: {typed}", "a.md", 1)["a"].value) == repr(value)


def test_settings_are_taken_as_typed_and_in_any_case(project):
    article = "---\nTitle: Null\ntopics: [2027, x]\n---\n```demo graph\ndirected: yes\n```"
    files = {"a.md": article, "b.md": "---\nDraft: yes\n---\nSoon", "Site.toml": "Title = 'Mine'"}
    page = project.write(files).build().page("a.html")
    assert "<title>Null · Mine</title>" in page and "2027 · x" in page
    assert '"directed":true' in page
    assert not (project.out / "b.html").exists()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_named(project, encoding):
    project.write({"a.md": "---\ndraft: true\n---\nSoon".encode(encoding)})
    assert "content/a.md: This file is UTF-16" in project.refusal()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot hold these names")
@pytest.mark.parametrize(
    ("names", "words"),
    [(["caf\xe9.md", "cafe\u0301.md"], "stored in two ways"), (["caf\udce9.md"], "is not UTF-8")],
)
def test_names_that_cannot_be_told_apart_or_read(project, names, words):
    assert words in project.write(dict.fromkeys(names, "Text")).refusal()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot hold these names")
def test_a_zip_holds_no_name_that_windows_refuses(project):
    project.write(dict.fromkeys(["What is A*?.md", "aux.md", "auxiliary.md"], "Text")).build()
    report = project.refusal("build", "--zip", "site.zip")
    assert "aux.html: Windows cannot unpack" in report and "2 problems" in report
    assert not (project.root / "site.zip").exists()


def test_output_is_utf_8_whatever_the_code_page(project):
    project.write({"a.md": "`{python} print('≤ Łódź')`"}).build(PYTHONIOENCODING="cp1252")
    assert "≤ Łódź" in project.summary


def test_replacing_waits_for_a_file_that_is_open(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", as_on_windows)
    with replacing(tmp_path / "file") as stream:
        stream.write(b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_broken_anchors_fail_with_or_without_headings(project):
    many = "".join(f"## Part {n}\n\n[x](#prat-{n})\n\n" for n in range(2000))
    report = project.write({"a.md": "[y](#nowhere)", "b.md": many}).refusal()
    assert "a.md has no heading or anchor #nowhere" in report and "2,001 problems" in report
    assert 0 < report.count("Did you mean") <= 50


def test_the_feed_makes_up_no_date_and_the_notices_are_whole(project):
    project.write({"a.md": "---\ndate: 2027-01-31\n---\nA", "b.md": "B"})
    feed = ElementTree.fromstring(project.build("--url", "https://example.org/").page("feed.xml"))
    assert [each.text for each in feed.iterfind(".//{*}updated")] == ["2027-01-31T00:00:00Z"] * 2
    notices = project.page("notices.txt")
    assert all(f"\n{name}" in notices for name in ("Stepthrough\n", "MiniLZ4\n", "Pyodide 314."))
