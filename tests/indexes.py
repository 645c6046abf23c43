"""A package index in a folder, and a mirror of Pyodide's distribution on loopback."""

import os
from contextlib import contextmanager
from hashlib import sha256
from zipfile import ZipFile

import pytest

from site_builder.python.packages import PackageError, resolve
from site_builder.python.packages.distribution import Build, distribution
from tests.pages_server import pages_server


class Index:
    """A folder of wheels, and a project that takes its packages from there."""

    def __init__(self, folder, monkeypatch):
        self.monkeypatch = monkeypatch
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

    def distribute(self, path, depends=()):
        """Move a wheel or a zip to the mirror, and enter it in Pyodide's lock file."""
        name, version = path.stem.split("-")[:2]
        build = Build(version, path.name, sha256(path.read_bytes()).hexdigest(), list(depends))
        self.monkeypatch.setitem(distribution().builds, name, build)
        return path.rename(self.folder / "mirror" / path.name)

    def resolve(self, *requirements):
        return resolve(requirements, self.folder, self.cache, self.mirror)

    def versions(self, *requirements):
        return {notice.name: notice.version for notice in self.resolve(*requirements).notices}

    def refusal(self, *requirements):
        with pytest.raises(PackageError) as caught:
            self.resolve(*requirements)
        return caught.value


@contextmanager
def local_index(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    project = Index(tmp_path, monkeypatch)
    (tmp_path / "mirror").mkdir()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with pages_server(tmp_path / "mirror") as server:
        project.mirror, project.downloads = server.url, server.requests
        yield project
