"""Runs in Pyodide before Pyodide's own Python does, and makes booting cheaper.

Booting would import asyncio, ssl, logging, zipfile and fifty more modules for an event loop and a
package installer that Stepthrough never uses. Those are put off until something imports them.
"""

import gc
import site
import sys
from types import ModuleType


class _Text:
    """Pyodide calls `__str__` on its folders from JavaScript, where a str has no such method."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def _nothing() -> None:
    pass


# Each module, and the names that booting takes from it.
_DEFERRED: dict[str, dict[str, object]] = {
    "asyncio": {},
    "_colorize": {},
    "pyodide.webloop": {"_initialize_event_loop": _nothing},
    "pyodide._package_loader": {
        "SITE_PACKAGES": _Text(site.getsitepackages()[0]),
        "DSO_DIR": _Text("/usr/lib"),
        "init_loaded_packages": _nothing,
    },
}


def _stand_in(name: str, known: dict[str, object]) -> ModuleType:
    """A module that forwards to the real one, for the code that keeps hold of it after booting."""

    def forward(attribute: str) -> object:
        if sys.modules.get(name) is module or attribute.startswith("__"):
            raise AttributeError(f"{name}.{attribute} is not available while Python boots")
        __import__(name)
        return getattr(sys.modules[name], attribute)

    module = ModuleType(name)
    vars(module).update(known, __getattr__=forward)
    return module


def finish_booting() -> None:
    """From here on, importing a deferred module gives the real one."""
    for name in _DEFERRED:
        del sys.modules[name]


gc.disable()  # booting makes next to no garbage; _prepare turns collection back on
# A call through C takes JavaScript's stack, which ends a few hundred calls deep. Without this name,
# functools uses its Python version, so a cached function can recurse as deep as any other.
delattr(__import__("_functools"), "_lru_cache_wrapper")
for _name, _known in _DEFERRED.items():
    sys.modules[_name] = _stand_in(_name, _known)
