"""Zip archives whose bytes depend on nothing but their files."""

import stat
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile, ZipInfo

UNIX = 3


def zip_entry(name: str) -> ZipInfo:
    """An entry that bears no trace of the time, the system or the user."""
    entry = ZipInfo(name)
    entry.create_system = UNIX
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry


def stored_zip(files: Mapping[str, bytes]) -> bytes:
    """`files` in order of name, uncompressed."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zip_entry(name), files[name])
    return buffer.getvalue()


def unzip(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
