"""Packs Python for the browser, as bytecode where this Python writes what Pyodide reads."""

import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from importlib.util import source_hash
from pathlib import Path
from zipfile import ZipFile

from site_builder.archive import stored_zip
from site_builder.atomic import replacing

BROWSER_PYTHON = (3, 14, 2)

# Under -O the compiler would drop the author's assertions.
CAN_COMPILE = (
    sys.implementation.name == "cpython"
    and sys.version_info[:2] == BROWSER_PYTHON[:2]
    and not sys.flags.optimize
)

UNCHECKED_HASH = (1).to_bytes(4, "little")  # the flags of a .pyc header, as in PEP 552


def pack(files: Mapping[str, bytes], cache: Path) -> bytes:
    """A reproducible, uncompressed zip of `files`, with NAME.pyc for NAME.py where possible."""
    packed = dict(files)
    if CAN_COMPILE:
        for name, source in files.items():
            if name.endswith(".py") and (bytecode := _bytecode(name, source, cache)):
                del packed[name]
                packed[f"{name}c"] = bytecode
    return stored_zip(packed)


def _bytecode(name: str, source: bytes, cache: Path) -> bytes:
    key = sha256(f"{sys.version}\0{name}\0".encode() + source).hexdigest()
    cached = cache / "bytecode" / key
    with suppress(OSError):
        return cached.read_bytes()
    bytecode = _py_compile(name, source)
    # Windows refuses the write while another worker reads its own copy of the same bytes.
    with suppress(PermissionError), replacing(cached) as stream:
        stream.write(bytecode)
    return bytecode


def _py_compile(name: str, source: bytes) -> bytes:
    """Run `pyodide py-compile` in this process. Empty for a file that does not compile."""
    from py_compile import PyCompileError
    from tempfile import TemporaryDirectory

    command = import_module("pyodide_build.cli.py_compile").main
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "module.zip")
        path.write_bytes(stored_zip({name: source}))
        try:
            command([str(path), "--silent", "--compression-level=0"], standalone_mode=False)
        except PyCompileError:
            # Libraries hold templates and old code that nothing imports.
            return b""
        with ZipFile(path) as archive:
            bytecode = archive.read(f"{name}c")
    # The header holds the time of compiling; the source's hash takes its place.
    return bytecode[:4] + UNCHECKED_HASH + source_hash(source) + bytecode[16:]
