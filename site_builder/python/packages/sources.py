"""Getting one release: from the cache, the author's index or Pyodide's distribution."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from site_builder.atomic import replacing
from site_builder.python.packages import index
from site_builder.python.packages.distribution import distribution, download
from site_builder.python.packages.errors import PackageError
from site_builder.python.packages.lockfile import LOCK_NAME
from site_builder.python.packages.wheel import Wheel


def fetch(name: str, version: str, locked: str | None, cache: Path, mirror: str) -> Wheel | None:
    """The release's wheel for the browser, if it has one. `locked` is the hash it must have."""
    build = distribution().builds.get(name)
    build = build if build and build.version == version else None

    def candidates() -> Iterator[bytes | None]:
        if locked and (cached := cache / f"{locked}.whl").is_file():
            yield cached.read_bytes()
        if not (build and build.sha256 == locked):
            yield index.download(name, version, pure=False)
            if locked:  # The lock may be older than the release's compiled wheel.
                yield index.download(name, version, pure=True)
        if build and locked in (None, build.sha256):
            yield download(build, mirror)

    found = False
    for data in filter(None, candidates()):
        found, digest = True, sha256(data).hexdigest()
        if locked in (None, digest):
            if not (cache / f"{digest}.whl").is_file():
                with replacing(cache / f"{digest}.whl") as stream:
                    stream.write(data)
            is_build = build is not None and build.sha256 == digest
            return Wheel(name, version, data, build.depends if build and is_build else None)
    if found:
        raise PackageError(
            f"{name} {version} from the package index does not match its hash in {LOCK_NAME}.",
            f"If you trust the new file, delete the entries for {name} from {LOCK_NAME}.",
        )
    return None
