"""Keeps each set of packages in the cache, so that later builds only look it up."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from site_builder.archive import stored_zip, unzip
from site_builder.atomic import replacing
from site_builder.python.packages.errors import PackageError
from site_builder.python.packages.lockfile import Lock, Pin, Pins, read_lock, write_lock

LAYOUT = 3  # raise this when a set would be chosen or stored differently
IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+([A-Za-z_][A-Za-z0-9_]*)", re.MULTILINE)
MODULE = re.compile(r"([\w/]+?)(?:/__init__)?(?:\.py|\.[\w-]+\.so|\.so)")


class Notice(NamedTuple):
    name: str
    version: str
    text: str


class Packages(msgspec.Struct, frozen=True):
    digest: str
    modules: frozenset[str]  # Those that it provides, by their full names.
    imports: frozenset[str]  # Those that its code mentions.
    notices: tuple[Notice, ...]

    def files(self, cache: Path) -> dict[str, bytes]:
        return unzip(_sources(cache, self.digest).read_bytes())


def resolve(requirements: Sequence[str], project: Path, cache: Path, mirror: str) -> Packages:
    """Fetch `requirements` and what they need, honouring and updating the project's lock."""
    wanted = sorted({requirement.strip() for requirement in requirements})
    entry = ", ".join(wanted)
    try:
        lock = read_lock(project)
        with suppress(FileNotFoundError):
            record = _record(cache, entry, lock.get(entry, {})).read_bytes()
            return msgspec.json.decode(record, type=Packages)
        return _install(wanted, entry, lock, project, cache, mirror)
    except OSError as error:
        hint = "Check the free space and the permissions, then build again."
        raise PackageError(f"Could not store the packages: {error}", hint) from error


def _record(cache: Path, entry: str, pins: Pins) -> Path:
    key = msgspec.json.encode([LAYOUT, entry, pins], order="deterministic")
    return cache / "packages" / f"{sha256(key).hexdigest()[:20]}.json"


def _sources(cache: Path, digest: str) -> Path:
    return cache / "packages" / f"{digest[:20]}.zip"


def _install(
    wanted: list[str], entry: str, lock: Lock, project: Path, cache: Path, mirror: str
) -> Packages:
    from site_builder.python.packages.solver import solve  # slow to import, and seldom needed

    wheels = solve(wanted, lock, entry, cache / "packages" / "wheels", mirror)
    # A pin that is not needed does no harm, and the lock is the author's file.
    pins = lock.get(entry, {}) | {wheel.name: Pin(wheel.version, wheel.sha256) for wheel in wheels}
    if pins != lock.get(entry, {}):
        write_lock(project, read_lock(project) | {entry: pins})

    files = {name: wheel.files[name] for wheel in wheels for name in wheel.shipped}
    code = {name: data for name, data in files.items() if name.endswith(".py")}
    packages = Packages(
        digest=sha256(repr([LAYOUT, *(wheel.sha256 for wheel in wheels)]).encode()).hexdigest(),
        modules=frozenset(_modules(files)),
        imports=frozenset(name.decode() for data in code.values() for name in IMPORT.findall(data)),
        notices=tuple(Notice(wheel.name, wheel.version, wheel.licence()) for wheel in wheels),
    )
    with replacing(_sources(cache, packages.digest)) as stream:
        stream.write(stored_zip(files))
    # The record comes last, so a set that has one is complete.
    with replacing(_record(cache, entry, pins)) as stream:
        stream.write(msgspec.json.encode(packages))
    return packages


def _modules(files: dict[str, bytes]) -> Iterator[str]:
    roots = [""]
    for name, data in files.items():
        if name.endswith(".pth") and "/" not in name:
            lines = data.decode(errors="replace").splitlines()
            roots += [f"{posixpath.normpath(line.strip())}/" for line in lines if line.strip()]
    for name in files:
        for root in roots:
            if name.startswith(root) and (found := MODULE.fullmatch(name[len(root) :])):
                yield found[1].replace("/", ".")
