"""Gives `help` the standard library's docstrings. Bundling has pydoc import this.

They are left out of the bytecode, which every reader downloads, and kept in a file to a module.
"""

import json
import os
import pydoc
import sys
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any

FOLDER = os.path.join(os.path.dirname(__file__), "docstrings")

_plain = vars(pydoc)["_getowndoc"]


@cache
def _of_module(name: str) -> dict[str, str]:
    with suppress(OSError), open(os.path.join(FOLDER, f"{name}.json"), encoding="utf-8") as file:
        return dict(json.load(file))
    return {}


def _own_doc(value: Any) -> str | None:
    if found := _plain(value):
        return str(found)
    if isinstance(value, ModuleType):
        return _of_module(value.__name__).get("")
    value = getattr(value, "fget", value)
    module, name = (getattr(value, part, None) for part in ("__module__", "__qualname__"))
    is_standard = isinstance(module, str) and module.partition(".")[0] in sys.stdlib_module_names
    return _of_module(str(module)).get(str(name)) if is_standard else None


vars(pydoc)["_getowndoc"] = _own_doc
