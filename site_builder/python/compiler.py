"""Bytecode for the browser, from pyodide-build's `py-compile`, which runs inside Pyodide."""

import zlib
from collections.abc import Mapping

from site_builder.archive import stored_zip, unzip
from site_builder.python import bundled
from site_builder.python.host import Host
from site_builder.python.parts import BUNDLED

COMPILER = "compiler.zip.z"
# The sources are not shipped, so no traceback could show the columns that the bytecode omits.
NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}


def compile_sources(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files, with NAME.pyc in place of each NAME.py that compiles."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    library = bundled.library()
    with Host(NO_COLUMNS) as host:
        host.boot([*bundled.pyodide(), library.booting], later=[library.rest])
        host.add("toolkit", zlib.decompress((BUNDLED / COMPILER).read_bytes()))
        host.add("toolkit", stored_zip({"sources.zip": stored_zip(sources)}))
        host.prepare("_compile")
        compiled = unzip(host.call("_compile", "compile_zip", "/lib/toolkit/sources.zip").result)
    return {name: data for name, data in files.items() if f"{name}c" not in compiled} | compiled
