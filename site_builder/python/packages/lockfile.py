"""packages.lock: the wheels chosen for each list of requirements."""

from pathlib import Path
from typing import Annotated

import msgspec

from site_builder.atomic import replacing
from site_builder.python.packages.errors import PackageError

LOCK_NAME = "packages.lock"


class Pin(msgspec.Struct, frozen=True):
    version: Annotated[str, msgspec.Meta(pattern=r"^[0-9][0-9a-z.!+]*\Z")]
    sha256: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


Pins = dict[str, Pin]
Lock = dict[str, Pins]


def read_lock(project: Path) -> Lock:
    try:
        return msgspec.json.decode((project / LOCK_NAME).read_bytes(), type=Lock)
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        hint = "Restore it, or delete it to choose all versions afresh."
        raise PackageError(f"{LOCK_NAME} is damaged: {error}", hint) from error


def write_lock(project: Path, lock: Lock) -> None:
    with replacing(project / LOCK_NAME) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(lock, order="deterministic")) + b"\n")
