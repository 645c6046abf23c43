"""Runs in Pyodide: `pyodide py-compile` on a zip of sources. `python/compiler.py` calls it."""

import io
import os
import warnings
from importlib import import_module
from importlib.util import source_hash
from py_compile import PyCompileError
from zipfile import ZipFile

UNCHECKED_HASH = (1).to_bytes(4, "little")  # the flags of a .pyc header, as in PEP 552
BATCH = "/tmp/batch.zip"
BATCH_SIZE = 32

command = import_module("pyodide_build.cli.py_compile").main


def compile_zip(path: str) -> list[bytes]:
    warnings.simplefilter("ignore")
    output = io.BytesIO()
    with ZipFile(path) as sources, ZipFile(output, "w") as compiled:
        names = sources.namelist()
        for start in range(0, len(names), BATCH_SIZE):
            batch = {name: sources.read(name) for name in names[start : start + BATCH_SIZE]}
            for name, code in _compiled(batch).items():
                compiled.writestr(name, code)
    return [output.getvalue()]


def _compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    with ZipFile(BATCH, "w") as batch:
        for name, source in sources.items():
            batch.writestr(name, source)
    try:
        command([BATCH, "--silent", "--compression-level=0"], standalone_mode=False)
    except PyCompileError:
        # Libraries hold templates and old code that nothing imports. Those stay as they are.
        singles = [_compiled({name: sources[name]}) for name in sources] if len(sources) > 1 else []
        return {name: code for single in singles for name, code in single.items()}
    with ZipFile(BATCH) as batch:
        files = {f"{name}c": _timeless(batch.read(f"{name}c"), sources[name]) for name in sources}
    os.remove(BATCH)
    return files


def _timeless(bytecode: bytes, source: bytes) -> bytes:
    """The header holds the time of compiling; the source's hash takes its place."""
    return bytecode[:4] + UNCHECKED_HASH + source_hash(source) + bytecode[16:]
