"""Pyodide's own builds of packages, for those that the index has no wheel of."""

from functools import cache
from hashlib import sha256
from http.client import HTTPException
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import msgspec

from site_builder.python.packages.errors import PackageError
from site_builder.python.parts import BUNDLED

PATIENCE_SECONDS = 60
MAX_BYTES = 100_000_000


class Build(msgspec.Struct, frozen=True):
    """An entry of `pyodide-lock.json`: a wheel, or a zip of shared libraries."""

    version: str
    file_name: str
    sha256: str
    depends: list[str]


class Distribution(msgspec.Struct, frozen=True):
    url: str  # Where Pyodide's own loader looks for the files.
    builds: dict[str, Build]


@cache
def distribution() -> Distribution:
    return msgspec.json.decode((BUNDLED / "distribution.json").read_bytes(), type=Distribution)


def download(build: Build, mirror: str) -> bytes:
    folder = mirror or distribution().url
    host = urlsplit(folder).hostname  # The rest of an address may hold credentials.
    try:
        address = f"{folder.rstrip('/')}/{quote(build.file_name)}"
        with urlopen(address, timeout=PATIENCE_SECONDS) as response:
            data: bytes = response.read(MAX_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", None) or type(error).__name__
        raise PackageError(
            f"Could not get {build.file_name} from Pyodide's distribution at {host}: {reason}.",
            "The first build with this package needs the network. "
            "pyodide_mirror in site.toml can name another copy of the distribution.",
        ) from None
    if sha256(data).hexdigest() != build.sha256:
        raise PackageError(
            f"{build.file_name} from {host} does not match its hash in Pyodide's lock file.",
            "A mirror must hold the files of this very version of Pyodide.",
        )
    return data
