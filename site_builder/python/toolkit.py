"""The engine and the toolkit, as the parts that a machine takes."""

import hashlib
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

import msgspec

from site_builder.python.parts import NOWHERE, Part, archive_part, sizes

PACKAGES = ("graphsearch", "stepthrough")
KERNEL = "stepthrough.kernel.main"
AUTHORING = "stepthrough/kernel/authoring/"


def installed_folders() -> list[Path]:
    specs = map(find_spec, PACKAGES)
    return [Path(spec.origin).parent for spec in specs if spec and spec.origin]


def source_files(folders: Iterable[Path]) -> dict[str, Path]:
    """The files of these packages, by their path in an archive."""
    return {
        path.relative_to(folder.parent).as_posix(): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".json")
    }


def read_sources(folders: Iterable[Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in source_files(folders).items()}


def digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()


def pack(compiled: Mapping[str, bytes]) -> tuple[Part, Part]:
    """What readers get, and what only a build needs."""
    authoring = {name: data for name, data in compiled.items() if name.startswith(AUTHORING)}
    shared = {name: data for name, data in compiled.items() if name not in authoring}
    # Python lists the same names on both sides, so that its memory is the same too.
    code = archive_part("toolkit", shared, {NOWHERE: sizes(authoring)})
    return code, archive_part("toolkit", authoring)
