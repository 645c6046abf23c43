"""Runs in Pyodide before Pyodide's own Python does, and puts off imports that it does not need.

Booting would import asyncio, ssl, logging, zipfile and fifty more modules for an event loop and a
package installer that Stepthrough never uses.
"""

import gc
import site
import sys
from collections import UserString
from types import ModuleType


def _nothing() -> None:
    pass


# Each module, and the names that booting takes from it.
_DEFERRED: dict[str, dict[str, object]] = {
    "asyncio": {},
    "_colorize": {},
    "pyodide.webloop": {"_initialize_event_loop": _nothing},
    "pyodide._package_loader": {
        "SITE_PACKAGES": UserString(site.getsitepackages()[0]),  # a str has no methods in JS
        "DSO_DIR": UserString("/usr/lib"),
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


gc.disable()  # booting makes next to no garbage; _bridge turns collection back on
for _name, _known in _DEFERRED.items():
    sys.modules[_name] = _stand_in(_name, _known)
