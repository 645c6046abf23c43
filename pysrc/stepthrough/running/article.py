"""Loading an article's Python file and the modules beside it."""

import os
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from importlib.machinery import FileFinder, SourceFileLoader, SourcelessFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from types import CodeType, ModuleType
from typing import Any

from ..demos import Demo
from .sets import SET_NAMES, order_sets

BUILT_IN_DEMOS = ("grid", "graph", "race")
MODULE_NAME = "__article__"  # Not its file's name: random.py must not hide the standard module.

_rewritten = False  # True where the build has already applied order_sets.


class _SourceLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(SET_NAMES)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        # Bypasses __pycache__, which would be shared with plain imports of the same file.
        source = decode_source(self.get_data(self.path))
        return compile(source if _rewritten else order_sets(source, self.path), self.path, "exec")


class _BytecodeLoader(SourcelessFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(SET_NAMES)
        super().exec_module(module)


@contextmanager
def entered(folder: str, *, rewritten: bool = False) -> Iterator[None]:
    """Work in an article's folder: its files open by name and its modules can be imported."""
    global _rewritten

    def inside(path: str) -> bool:
        return os.path.join(path, "").startswith(os.path.join(folder, ""))

    def find_inside(path: str) -> FileFinder:
        if not inside(path):
            raise ImportError(path)
        return FileFinder(path, (_SourceLoader, [".py"]), (_BytecodeLoader, [".pyc"]))

    def forget() -> None:
        for name, module in list(sys.modules.items()):
            if type(module) is ModuleType and inside(vars(module).get("__file__") or ""):
                del sys.modules[name]
        for path in list(filter(inside, sys.path_importer_cache)):
            del sys.path_importer_cache[path]

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        # Random() and seed() would draw on the operating system.
        plain_seed(self, random.getrandbits(64) if a is None else a, version)

    forget()
    _rewritten, plain_seed, shared_seed = rewritten, random.Random.seed, random.seed
    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: shared_seed(0 if a is None else a, version)
    sys.path_hooks.insert(0, find_inside)
    sys.path.append(folder)
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(folder)
        sys.path_hooks.remove(find_inside)
        random.Random.seed, random.seed = plain_seed, shared_seed  # type: ignore[method-assign]
        forget()


def load_module(file: str) -> ModuleType:
    loader = (_BytecodeLoader if file.endswith(".pyc") else _SourceLoader)(MODULE_NAME, file)
    spec = spec_from_file_location(MODULE_NAME, file, loader=loader)
    assert spec is not None
    module = sys.modules[MODULE_NAME] = module_from_spec(spec)
    random.seed(0)
    loader.exec_module(module)
    return module


def load_names(folder: str, module: str) -> dict[str, Any]:
    """The names that the file `module` defines, as source or precompiled. "" means no file."""
    if not module:
        return {}
    file = os.path.join(folder, module)
    return vars(load_module(file if os.path.exists(file) else file + "c"))


def find_demo(name: str, names: Mapping[str, Any]) -> Demo:
    """The article's own demo of that name, or else the built-in one."""
    found = names.get(name)
    if not isinstance(found, Demo) and name in BUILT_IN_DEMOS:
        from .. import search  # Only articles that use it pay for the engine.

        found = getattr(search, name)
    if not isinstance(found, Demo):
        raise LookupError(name)
    return found
