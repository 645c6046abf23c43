"""The output folder as it is on disk, seen without following links."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from itertools import takewhile
from pathlib import Path

from filelock import FileLock

from site_builder.output.names import LOCK, folders

Stamp = tuple[int, int, int]


def digest_of(path: str | Path) -> str:
    with open(path, "rb") as stream:
        return file_digest(stream, "sha256").hexdigest()


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Wait until no other build uses `root`. Leaves no trace, not even an empty folder."""
    created = list(takewhile(lambda folder: not folder.exists(), (root, *root.parents)))
    lock = FileLock(root / LOCK)
    while not lock.is_locked:
        root.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):  # a failed build took its empty folder away
            lock.acquire()
    try:
        yield
    finally:
        # Waiters notice that the file is gone and make a new one. On Windows filelock removes it.
        if os.name != "nt":
            (root / LOCK).unlink(missing_ok=True)
        lock.release()
        with suppress(OSError):
            for folder in created:
                folder.rmdir()


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._real_folders = {""}

    def path(self, uri: str) -> str:
        # Joined as text: it is quick, and a uri like `C:x` cannot change the drive.
        return f"{self.root}/{uri}"

    def is_folder(self, uri: str) -> bool:
        """Whether `uri` is a folder that no link or junction leads to."""
        if uri not in self._real_folders:
            path = self.path(uri)
            if not os.path.isdir(path) or Path(os.path.realpath(path)) != Path(path):
                return False
            self._real_folders.add(uri)
        return True

    def stamp(self, uri: str) -> Stamp | None:
        """A value that changes when the file does. None unless `uri` is a plain file."""
        if not self.is_folder(uri.rpartition("/")[0]):
            return None
        try:
            info = os.lstat(self.path(uri))
        except OSError:
            return None
        return (info.st_ino, info.st_size, info.st_mtime_ns) if stat.S_ISREG(info.st_mode) else None

    def digest(self, uri: str) -> str | None:
        return digest_of(self.path(uri)) if self.stamp(uri) else None

    def obstacles(self, uri: str) -> list[str]:
        """The files and links that would have to go before a file could be put at `uri`."""
        for folder in reversed(list(folders(uri))):
            if not self.is_folder(folder):
                return [folder] if os.path.lexists(self.path(folder)) else []
        if not os.path.lexists(self.path(uri)):
            return []
        inside = os.listdir(self.path(uri)) if self.is_folder(uri) else []
        return [found for name in inside for found in self.obstacles(f"{uri}/{name}")] or [uri]

    def make_folders(self, uris: Iterable[str]) -> None:
        for folder in {uri.rpartition("/")[0] for uri in uris}:
            os.makedirs(self.path(folder), exist_ok=True)

    def prune(self, uris: Iterable[str]) -> None:
        """Remove those of the folders around `uris` that are empty."""
        for folder in sorted({folder for uri in uris for folder in folders(uri)}, reverse=True):
            if self.is_folder(folder):
                with suppress(OSError):
                    os.rmdir(self.path(folder))
                    self._real_folders.remove(folder)
