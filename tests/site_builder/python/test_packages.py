import json
import os
import shutil
import subprocess
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest

from site_builder.python.packages import PackageError, resolve
from site_builder.python.packages.wheel import Wheel


class Project:
    """A project whose package index is a folder of wheels."""

    def __init__(self, folder):
        self.folder, self.index, self.cache = folder, folder / "index", folder / "cache"
        self.lock = folder / "packages.lock"
        self.index.mkdir()

    def publish(self, name, version="1.0", needs=(), files=None, python="", tag="py3-none-any"):
        info = f"{name}-{version}.dist-info"
        metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        metadata += [f"Requires-Dist: {need}" for need in needs]
        metadata += [f"Requires-Python: {python}"] if python else []
        path = self.index / f"{name}-{version}-{tag}.whl"
        with ZipFile(path, "w") as wheel:
            wheel.writestr(f"{info}/METADATA", "\n".join(metadata) + "\n")
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
            wheel.writestr(f"{info}/licenses/LICENSE", f"Terms of {name}")
            for file, text in (files or {f"{name}.py": f"version = {version!r}"}).items():
                wheel.writestr(file, text)
        return path

    def resolve(self, *requirements):
        return resolve(requirements, self.folder, self.cache)

    def versions(self, *requirements):
        return {notice.name: notice.version for notice in self.resolve(*requirements).notices}

    def refusal(self, *requirements):
        with pytest.raises(PackageError) as caught:
            self.resolve(*requirements)
        return caught.value


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    return Project(tmp_path)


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
    project.publish("fast", "2.0", files={"fast.so": ""})
    message = project.refusal("top").message
    assert message.startswith("fast 2.0 (needed by top 1.0 -> middle 1.0) has no pure-Python wheel")
    assert not project.lock.exists()


def test_setup_code_never_runs_and_no_ancient_release_stands_in(project, tmp_path):
    project.publish("fast", "0.1")
    with ZipFile(project.index / "fast-2.0.zip", "w") as source:
        source.writestr("fast-2.0/setup.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert project.refusal("fast").message.startswith("fast 2.0 has no pure-Python wheel")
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
