"""Writing a file so that other processes see all of it or none."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 1)


def replace(source: str | Path, target: str | Path) -> None:
    """Windows refuses while the target is open, as it briefly is to a browser or a virus scan."""
    for pause in PAUSES:
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(source, target)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` if the block ends well."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`, whose files only their owner can read.
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with partial.open("xb") as stream:
            yield stream
        replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
