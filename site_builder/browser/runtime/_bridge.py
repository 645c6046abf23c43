"""Runs in Pyodide: installs the parts that the worker receives, and passes calls to the toolkit."""

import gc
import importlib
import os
import site
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from zipimport import zipimporter

importlib.import_module("sitecustomize").finish_booting()


class NeedsLibrary(BaseException):
    """Ends a run that the page will repeat once it has the rest of the standard library."""


class StandardModules:
    """Finds the standard modules outside the start-up set, whose packages span several zips."""

    def __init__(self) -> None:
        self.archives: list[str] = []
        self.ask_for_library: Callable[[], None] | None = None
        startup = zipimporter(os.path.dirname(__file__))
        self.names = set(startup.get_data("standard_modules.txt").decode().split())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        for archive in self.archives:
            folder = os.path.join(archive, *name.split(".")[:-1])
            spec = zipimporter(folder).find_spec(name)
            if spec and spec.loader:
                return spec
        if self.ask_for_library:
            self.ask_for_library()
            raise NeedsLibrary(name)
        raise ModuleNotFoundError(
            f"No module named {name!r}: this one-file copy of the article holds only the "
            "standard modules that the article itself imports",
            name=name,
        )


standard_modules = StandardModules()
sys.meta_path.append(standard_modules)


def install(kind: str, archive: str) -> None:
    if kind == "toolkit":
        sys.path.insert(0, archive)
    elif kind == "content":
        unpack(archive, "/content")
    elif kind == "package":
        unpack(archive, site.getsitepackages()[0])  # real files, for code that opens its own data
    else:
        standard_modules.archives.append(archive)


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
    standard_modules.ask_for_library = ask_for_library
    to_js = importlib.import_module("pyodide.ffi").to_js
    handle = importlib.import_module("stepthrough.session").handle
    gc.freeze()
    gc.enable()

    def answer(request: str) -> object:
        reply, buffers = handle(request, emit)
        # Pyodide copies bytes in one go, but text a character at a time.
        return to_js([reply.encode(errors="replace"), *map(bytes, buffers)])

    return answer
