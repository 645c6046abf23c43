"""Runs in Pyodide once it has booted, and leaves the state that every run starts from."""

from __future__ import annotations

import gc
import importlib
import os
import site
import sys
from importlib.machinery import SourcelessFileLoader

TYPE_CHECKING = False  # Importing typing would import functools, too early.
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

TOOLKIT = "/lib/toolkit"
PACKAGES = site.getsitepackages()[0]


def prepare(module: str) -> list[bytes]:
    gc.disable()  # Importing makes next to no garbage.
    sys.path[:] = [os.path.dirname(PACKAGES), TOOLKIT, PACKAGES]
    _explain_absent_modules()
    _let_caches_recurse()
    importlib.import_module(module)
    sys.path_importer_cache.pop(PACKAGES, None)  # Packages are added after this.
    gc.freeze()
    gc.enable()
    return []


def _explain_absent_modules() -> None:
    """Every module is listed, but a one-file copy cannot fetch those that it lacks."""
    plain = SourcelessFileLoader.get_code

    def get_code(self: SourcelessFileLoader, fullname: str) -> CodeType | None:
        try:
            return plain(self, fullname)
        except FileNotFoundError:
            message = (
                f"No module named {fullname!r}: this one-file copy of the article holds only the "
                "modules that the article itself imports"
            )
            raise ModuleNotFoundError(message, name=fullname) from None

    SourcelessFileLoader.get_code = get_code  # type: ignore[method-assign]


def _let_caches_recurse() -> None:
    """A call through C takes JavaScript's stack, which ends a few hundred calls deep.

    So `@cache` uses the Python version in functools, whose two frames a call are not counted.
    """
    delattr(importlib.import_module("_functools"), "_lru_cache_wrapper")
    functools: Any = importlib.import_module("functools")
    plain = functools._lru_cache_wrapper

    def wrap(function: Callable[..., Any], *settings: Any) -> Any:
        def uncounted(*arguments: Any, **options: Any) -> Any:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + 2)
            try:
                return function(*arguments, **options)
            finally:
                sys.setrecursionlimit(limit)

        return plain(uncounted, *settings)

    functools._lru_cache_wrapper = wrap
