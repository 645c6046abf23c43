"""Keeps each set of packages unpacked in the cache, so that later builds only look it up."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from site_builder.atomic import replacing
from site_builder.packages.errors import PackageError
from site_builder.packages.lockfile import Lock, Pin, Pins, read_lock, write_lock

LAYOUT = 1  # raise this when a set would be chosen or unpacked differently


class Notice(NamedTuple):
    name: str
    version: str
    text: str


class Packages(msgspec.Struct, frozen=True):
    """All but `folder` describe what the browser gets, which an older host may need more than."""

    folder: Path
    modules: frozenset[str]
    digest: str
    notices: tuple[Notice, ...]
    shipped: tuple[str, ...]

    def files(self) -> dict[str, bytes]:
        return {name: (self.folder / name).read_bytes() for name in self.shipped}


def resolve(requirements: Sequence[str], project: Path, cache: Path) -> Packages:
    """Fetch `requirements` and what they need, honouring and updating the project's lock."""
    wanted = sorted({requirement.strip() for requirement in requirements})
    entry, store = ", ".join(wanted), cache.absolute() / "packages"
    try:
        lock = read_lock(project)
        folder = _folder(store, entry, lock.get(entry, {}))
        with suppress(FileNotFoundError):
            # The index comes last, so a folder that has one is complete.
            index = (folder / "packages.json").read_bytes()
            return msgspec.json.decode(index, type=Packages, dec_hook=lambda *_: folder / "lib")
        return _install(wanted, entry, lock, project, store)
    except OSError as error:
        hint = "Check the free space and the permissions, then build again."
        raise PackageError(f"Could not store the packages: {error}", hint) from error


def _folder(store: Path, entry: str, pins: Pins) -> Path:
    key = msgspec.json.encode([LAYOUT, sys.version, entry, pins], order="deterministic")
    return store / sha256(key).hexdigest()[:20]


def _install(wanted: list[str], entry: str, lock: Lock, project: Path, store: Path) -> Packages:
    from site_builder.packages.solver import solve  # slow to import, and seldom needed

    wheels, for_browser = solve(wanted, lock, entry, store / "wheels")
    # Pins that only another host's Python needs stay, or hosts would undo each other's work.
    pins = lock.get(entry, {}) | {wheel.name: Pin(wheel.version, wheel.sha256) for wheel in wheels}
    if pins != lock.get(entry, {}):
        write_lock(project, read_lock(project) | {entry: pins})

    folder = _folder(store, entry, pins)
    shipped = sorted({name for wheel in for_browser for name in wheel.shipped})
    tops = {name.partition("/")[0].removesuffix(".py") for name in shipped if name.endswith(".py")}
    packages = Packages(
        folder=folder / "lib",
        modules=frozenset(filter(str.isidentifier, tops)),
        digest=sha256("".join(wheel.sha256 for wheel in for_browser).encode()).hexdigest(),
        notices=tuple(Notice(wheel.name, wheel.version, wheel.licence()) for wheel in for_browser),
        shipped=tuple(shipped),
    )
    packages.folder.mkdir(parents=True, exist_ok=True)
    for wheel in wheels:
        for name, data in wheel.files.items():
            with replacing(packages.folder / name) as stream:
                stream.write(data)
    with replacing(folder / "packages.json") as stream:
        # The folder's path is left out, so that the cache can move.
        stream.write(msgspec.json.encode(packages, enc_hook=lambda path: ""))
    return packages
