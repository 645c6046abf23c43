"""Loading an article's Python file and the modules beside it."""

import marshal
import os
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from types import CodeType, ModuleType
from typing import Any

from ..demos import Demo
from .sets import SET_NAMES, order_sets

BUILT_IN_DEMOS = ("grid", "graph", "race")
MODULE_NAME = "__article__"  # Not its file's name: random.py must not hide the standard module.

# Beside each source file, the browser has it ready to run: rewritten, and compiled if possible.
READY_SOURCE, READY_BYTECODE = ".ready", ".readyc"
_PYC_HEADER = 16


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(SET_NAMES)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        # Bypasses __pycache__, which would be shared with plain imports of the same file.
        path = self.path
        if os.path.exists(path + READY_BYTECODE):
            return _moved(marshal.loads(self.get_data(path + READY_BYTECODE)[_PYC_HEADER:]), path)
        if os.path.exists(path + READY_SOURCE):
            return compile(self.get_data(path + READY_SOURCE).decode(), path, "exec")
        return compile(order_sets(decode_source(self.get_data(path)), path), path, "exec")


def _moved(code: CodeType, path: str) -> CodeType:
    """Bytecode that knows where its source is, for `inspect` and tracebacks."""
    constants = tuple(_moved(c, path) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=path, co_consts=constants)


@contextmanager
def entered(folder: str) -> Iterator[None]:
    """Work in an article's folder: its files open by name and its modules can be imported."""

    def inside(path: str) -> bool:
        return os.path.join(path, "").startswith(os.path.join(folder, ""))

    def find_inside(path: str) -> FileFinder:
        if not inside(path):
            raise ImportError(path)
        return FileFinder(path, (_Loader, [".py"]))

    def forget() -> None:
        _forget_modules()
        for path in list(filter(inside, sys.path_importer_cache)):
            del sys.path_importer_cache[path]

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        # Random() and seed() would draw on the operating system.
        plain_seed(self, random.getrandbits(64) if a is None else a, version)

    forget()
    plain_seed, shared_seed = random.Random.seed, random.seed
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


def _forget_modules() -> None:
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and isinstance(vars(module).get("__loader__"), _Loader):
            del sys.modules[name]


def load_module(file: str) -> ModuleType:
    """Load an article's Python afresh, with the modules that it imports from beside it."""
    _forget_modules()
    loader = _Loader(MODULE_NAME, file)
    spec = spec_from_file_location(MODULE_NAME, file, loader=loader)
    assert spec is not None
    module = sys.modules[MODULE_NAME] = module_from_spec(spec)
    random.seed(0)
    loader.exec_module(module)
    return module


def load_names(folder: str, module: str) -> dict[str, Any]:
    """The names that the file `module` defines. "" means that the article has no such file."""
    _forget_modules()
    return vars(load_module(os.path.join(folder, module))) if module else {}


def find_demo(name: str, names: Mapping[str, Any]) -> Demo:
    """The article's own demo of that name, or else the built-in one."""
    found = names.get(name)
    if not isinstance(found, Demo) and name in BUILT_IN_DEMOS:
        from .. import search  # Only articles that use it pay for the engine.

        found = getattr(search, name)
    if not isinstance(found, Demo):
        raise LookupError(name)
    return found
