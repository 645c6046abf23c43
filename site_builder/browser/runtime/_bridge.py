"""Runs in Pyodide: installs the parts that the worker receives, and passes calls to the toolkit."""

import gc
import importlib
import os
import site
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from zipimport import zipimporter

boot = importlib.import_module("sitecustomize")
boot.finish_booting()
standard_modules = set(
    zipimporter(boot.STARTUP_ZIP).get_data("standard_modules.txt").decode().split()
)


class NeedsLibrary(BaseException):
    """Ends a run that the page will repeat once it has the rest of the standard library."""


class AbsentModules:
    """Is asked for the standard modules that none of the installed parts holds."""

    def __init__(self, ask_for_library: Callable[[], None] | None) -> None:
        self.ask_for_library = ask_for_library

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name not in standard_modules:
            return
        if self.ask_for_library:
            self.ask_for_library()
            raise NeedsLibrary(name)
        raise ModuleNotFoundError(
            f"No module named {name!r}: this one-file copy of the article holds only the "
            "standard modules that the article itself imports",
            name=name,
        )


def install(kind: str, archive: str) -> None:
    if kind == "content":
        unpack(archive, "/content")
    elif kind == "package":
        unpack(archive, site.getsitepackages()[0])  # real files, for code that opens its own data
    else:
        boot.bytecode.add(archive)
    if kind == "toolkit":
        sys.path.insert(0, archive)  # an edited toolkit may have been packed as source


def unpack(archive: str, folder: str) -> None:
    # zipimport is loaded already; zipfile would bring a dozen modules with it.
    reader = zipimporter(archive)
    for name in reader._get_files():  # type: ignore[attr-defined]
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if not name.endswith("/"):
            with open(path, "wb") as file:
                file.write(reader.get_data(name))
    os.remove(archive)


def begin(
    emit: Callable[[str], None], ask_for_library: Callable[[], None] | None
) -> Callable[[str], object]:
    """Import the toolkit, and return the function that answers a request."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), AbsentModules(ask_for_library))
    to_js = importlib.import_module("pyodide.ffi").to_js
    handle = importlib.import_module("stepthrough.session").handle
    gc.freeze()
    gc.enable()

    def answer(request: str) -> object:
        reply, buffers = handle(request, emit)
        # Pyodide copies bytes in one go, but text a character at a time.
        return to_js([reply.encode(errors="replace"), *map(bytes, buffers)])

    return answer
