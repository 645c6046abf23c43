import json
import shutil
import subprocess
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest

from site_builder.python.packages import PackageError
from site_builder.python.packages.distribution import distribution
from site_builder.python.packages.wheel import Wheel
from tests.indexes import local_index

BROWSER = "cp314-cp314-pyemscripten_2026_0_wasm32"
LINUX = "cp314-cp314-manylinux_2_28_x86_64"
WASM = "\0asm\1\0\0\0"


@pytest.fixture
def project(tmp_path, monkeypatch):
    with local_index(tmp_path, monkeypatch) as index:
        yield index


def test_a_package_with_a_dependency(project, monkeypatch):
    monkeypatch.setenv("PIP_QUIET", "3")
    files = {"top/__init__.py": "from base import version", "top/tests/test_top.py": ""}
    wheel = project.publish("top", needs=["Base>=1"], files=files)
    project.publish("base", files={"base-1.0.data/purelib/base.py": "version = 'one'"})
    project.publish("base", "2.0rc1")
    packages = project.resolve("top")

    assert packages.modules == {"top", "base"}
    assert packages.notices == (("base", "1.0", "Terms of base"), ("top", "1.0", "Terms of top"))
    code = {
        name: data for name, data in packages.files(project.cache).items() if name.endswith(".py")
    }
    assert code == {"base.py": b"version = 'one'", "top/__init__.py": b"from base import version"}
    pin = json.loads(project.lock.read_text())["top"]["top"]
    assert pin == {"version": "1.0", "sha256": sha256(wheel.read_bytes()).hexdigest()}

    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("pip was run"))
    assert project.resolve("top") == packages
    assert project.versions("base") == {"base": "1.0"}


def test_markers_are_the_browsers(project):
    needs = [
        "web; sys_platform == 'emscripten' and python_version == '3.14' and extra == 'more'",
        "backport; python_version < '3.12'",
        "absent; sys_platform != 'emscripten'",
        "absent; extra == 'other'",
    ]
    project.publish("top", needs=needs)
    project.publish("web")
    project.publish("backport")
    packages = project.resolve("top[more]")
    assert packages.modules == {"top", "web"}
    assert "backport" not in project.lock.read_text()


def test_older_versions_are_tried(project):
    project.publish("top", "4.0", python="<3.14")
    project.publish("top", "3.0", python=">=3.15")
    project.publish("top", "2.0", needs=["base>=2"])
    project.publish("top", "1.0", needs=["base"])
    project.publish("base")
    assert project.versions("top", "base<2") == {"top": "1.0", "base": "1.0"}


def test_the_lock_is_honoured_and_verified(project):
    wheel = project.publish("top")
    digest, lock = project.resolve("top").digest, project.lock.read_bytes()
    project.publish("top", "2.0")
    shutil.rmtree(project.cache)
    assert project.resolve("top").digest == digest

    shutil.rmtree(project.cache)
    project.publish("top", files={"top.py": "changed = True"})
    assert "does not match its hash" in project.refusal("top").message
    wheel.unlink()
    assert project.refusal("top").message == "The package index no longer has top 1.0."
    assert project.lock.read_bytes() == lock


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", '{"a": {"a": {"version": "1", "sha256": ".."}}}'])
def test_a_damaged_lock(project, text):
    project.lock.write_text(text)
    assert project.refusal("a").message.startswith("packages.lock is damaged")


def test_compiled_code_is_traced_to_the_article(project):
    project.publish("top", needs=["middle"])
    project.publish("middle", needs=["fast"])
    project.publish("fast", "2.0", files={"fast.so": "ELF"})
    message = project.refusal("top").message
    assert message.startswith(
        "fast 2.0 (needed by top 1.0 -> middle 1.0) has no wheel for the browser"
    )
    assert not project.lock.exists()


def test_setup_code_never_runs_and_no_ancient_release_stands_in(project, tmp_path):
    project.publish("fast", "0.1")
    with ZipFile(project.index / "fast-2.0.zip", "w") as source:
        source.writestr("fast-2.0/setup.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert project.refusal("fast").message.startswith("fast 2.0 has no wheel for the browser")
    assert not (tmp_path / "ran").exists()


def test_a_conflict_names_both_sides(project):
    project.publish("top", needs=["base>=2"])
    project.publish("base", "1.0")
    assert project.refusal("top", "base<2").message == (
        "No versions fit: the article needs base<2; top 1.0 needs base>=2."
    )


def test_an_unknown_name(project):
    assert project.refusal("nope").message == "The package index has no nope for this Python."


@pytest.mark.parametrize("text", ["--pre", "./folder", "a @ file:///a.whl", "a b", ""])
def test_only_names_are_taken(project, text):
    assert project.refusal(text).message == f"{text!r} is not a package's name."


@pytest.mark.parametrize(("status", "words"), [(None, "Could not get top"), (404, "has no top")])
def test_a_dead_index_is_told_from_an_unknown_name(project, monkeypatch, status, words):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if status:
                self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://me:secret@127.0.0.1:{server.server_port}/")
        error = project.refusal("top")
        server.shutdown()
    assert words in error.message
    assert "secret" not in error.message + error.hint


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("# see the tests", False),
        ("from .tests import helper", True),
        ("from . import (\n  core,\n  tests,\n)", True),
        ("DATA = HERE / 'tests'", True),
    ],
)
def test_tests_ship_only_when_used(project, code, kept):
    path = project.publish("top", files={"top/__init__.py": code, "top/tests/helper.py": ""})
    assert ("top/tests/helper.py" in Wheel("top", "1.0", path.read_bytes()).shipped) == kept


def test_a_wheel_cannot_write_outside_its_folder(project):
    path = project.publish("top", files={"../outside.py": ""})
    with pytest.raises(PackageError, match="bad name"):
        Wheel("top", "1.0", path.read_bytes()).licence()


def test_the_browsers_wheel_is_preferred_but_a_lock_keeps_its_pure_one(project):
    project.publish("fast")
    assert project.resolve("fast").modules == {"fast"}
    project.publish("fast", files={"quick.cpython-314-wasm32-emscripten.so": WASM}, tag=BROWSER)
    project.publish("fast", files={"native.so": "ELF"}, tag=LINUX)
    shutil.rmtree(project.cache)
    assert project.resolve("fast").modules == {"fast"}
    project.lock.unlink()
    assert project.resolve("fast").modules == {"quick"}
    assert not project.downloads


def test_the_distribution_has_what_the_index_lacks(project):
    with ZipFile(project.index / "plots-2.0.zip", "w") as source:
        source.writestr("plots-2.0/setup.py", "")
    with ZipFile(project.index / "libdraw-1.zip", "w") as library:
        library.writestr("libdraw.so", WASM)
    project.distribute(project.index / "libdraw-1.zip")
    wheel = project.publish("plots", "1.5", needs=["base<2", "absent"], tag=BROWSER)
    project.distribute(wheel, depends=["base", "libdraw"])
    project.publish("base")
    project.publish("base", "2.0")
    assert project.versions("plots") == {"plots": "1.5", "base": "1.0", "libdraw": "1"}
    assert "libdraw.so" in project.resolve("plots").files(project.cache)
    assert project.versions("plots", "base")["plots"] == "1.5"
    assert len(project.downloads) == 2
    assert project.refusal("plots>=2").hint == "Pyodide has built version 1.5; allow that one."

    shutil.rmtree(project.cache)
    assert project.versions("plots")["plots"] == "1.5"


def test_a_mirror_is_held_to_pyodides_own_hashes(project):
    build = distribution().builds["kiwisolver"]
    assert "Could not get kiwisolver-" in project.refusal("kiwisolver").message
    (project.folder / "mirror" / build.file_name).write_text("something else")
    assert "does not match its hash in Pyodide's lock file" in project.refusal("kiwisolver").message
    assert not project.lock.exists()


def test_requirements_are_read_as_pip_would_for_the_browser(project):
    windows = ["pywin32>=2.*; sys_platform == 'win32'", "w @ file:///w.whl ; os_name == 'nt'"]
    project.publish("top", needs=[*windows, "base>=1.*"], python=">=3.6.*")
    project.publish("base", "0.9")
    project.publish("base", "1.1")
    assert project.versions("top") == {"top": "1.0", "base": "1.1"}


def test_a_yanked_release_needs_an_exact_pin(project, monkeypatch):
    wheels = {version: project.publish("top", version) for version in ("1.0", "2.0")}
    links = (
        f'<a href="{wheels["1.0"].name}">a</a><a href="{wheels["2.0"].name}" data-yanked="">b</a>'
    )
    (project.index / "links.html").write_text(f"<!doctype html>{links}")
    monkeypatch.setenv("PIP_FIND_LINKS", (project.index / "links.html").as_uri())
    assert project.versions("top") == {"top": "1.0"}
    assert project.versions("top==2.0") == {"top": "2.0"}
