"""What an article's Python imports and names, found by reading it."""

import ast
import posixpath
import sys
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from site_builder.problems import BuildError, Problem
from site_builder.project import Folder
from site_builder.runtime import SOURCE_PACKAGES, browser_modules

_FORGIVING = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Imports:
    """Follows imports from file to file, within the folder of one article."""

    def __init__(self, content: Folder, folder: str, packages: Collection[str]) -> None:
        self.modules: set[str] = set()  # Everything but the author's own.
        self.files: set[str] = set()  # The author's own, by their path in `content`.
        self.named: set[str] = set()  # Data files whose name stands in the code.
        self.named_by_figures: set[str] = set()  # Those of them in a demo or a cell.
        self.problems: list[Problem] = []
        self._content, self._folder = content, folder
        self._available = {*browser_modules(), *SOURCE_PACKAGES, *packages}

    def add_file(self, name: str) -> None:
        if name in self.files or name not in self._content.files:
            return
        self.files.add(name)
        try:
            text = self._content.text(name)
        except BuildError as error:
            self.problems += error.problems
        else:
            self.add_code(text, self._content.shown(name), 0, posixpath.dirname(name))

    def add_code(self, source: str, file: str, lines_before: int, folder: str) -> None:
        try:
            tree = ast.parse(source)
        except (SyntaxError, RecursionError) as error:
            line = lines_before + (getattr(error, "lineno", 0) or 1)
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            self.problems.append(Problem(file, line, message))
            return
        self.named |= self._data_named(tree)
        for part in tree.body:
            if lines_before or "demo" in str(
                list(map(ast.unparse, getattr(part, "decorator_list", ())))
            ):
                self.named_by_figures |= self._data_named(part)
        for node, optional in _walk(tree):
            for module, members, level in _imported(node):
                if level:
                    self._add_own(posixpath.join(folder, *[".."] * (level - 1)), module, members)
                elif (mistake := self._add_module(module, members)) and not optional:
                    line = lines_before + getattr(node, "lineno", 1)
                    self.problems.append(Problem(file, line, *mistake))

    def _data_named(self, tree: ast.AST) -> set[str]:
        texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        paths = {
            posixpath.normpath(posixpath.join(self._folder, t)) for t in texts if isinstance(t, str)
        }
        return {
            name for name in paths & self._content.files.keys() if not name.endswith((".py", ".md"))
        }

    def _add_module(self, module: str, members: list[str]) -> tuple[str, str] | None:
        top = module.partition(".")[0]
        path = posixpath.join(self._folder, top)
        if top in self._available:
            self.modules.add(module)
            if f"{path}.py" in self._content.files and f"{path}.md" not in self._content.files:
                return (
                    f"{top} is the name of a module that Python finds first.",
                    f"Rename {top}.py.",
                )
        elif top in sys.stdlib_module_names:
            return f"{top} does not exist in the browser's Python.", "Use another module."
        elif not self._add_own(self._folder, module, members):
            return f"{top} will not exist in the browser.", self._advice(top)
        return None

    def _advice(self, module: str) -> str:
        own = {posixpath.basename(n)[:-3]: n for n in self._content.files if n.endswith(".py")}
        if module in own:
            return f"An article imports from its own folder only. Move {own[module]} there."
        guess = get_close_matches(module, sorted({*self._available, *own}), n=1, cutoff=0.8)
        package = f"If it is a package, add packages: [{module}] to the front matter."
        return f"Did you mean {guess[0]}?" if guess else package

    def _add_own(self, folder: str, module: str, members: list[str]) -> bool:
        parts = module.split(".") if module else []
        paths = [posixpath.join(folder, *parts[:end]) for end in range(1, len(parts) + 1)]
        paths += [posixpath.join(folder, *parts, member) for member in members]
        found = [
            name
            for path in paths
            for ending in (".py", "/__init__.py")
            if (name := posixpath.normpath(path + ending)) in self._content.files
        ]
        for name in found:
            self.add_file(name)
        return bool(found)


def _walk(tree: ast.AST) -> Iterator[tuple[ast.AST, bool]]:
    """Every node, and whether the code copes with a failed import there."""
    waiting = [(tree, False)]
    while waiting:
        node, optional = waiting.pop()
        yield node, optional
        guarded: list[ast.stmt] = []
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            guarded = node.body
        elif isinstance(node, ast.Try):
            caught = " ".join(ast.unparse(h.type) if h.type else "Exception" for h in node.handlers)
            guarded = node.body if any(name in caught for name in _FORGIVING) else []
        waiting += [(child, optional or child in guarded) for child in ast.iter_child_nodes(node)]


def _imported(node: ast.AST) -> list[tuple[str, list[str], int]]:
    """Each module that a node imports, the names taken from it, and its leading dots."""
    match node:
        case ast.ImportFrom(module, names, level):
            return [(module or "", [alias.name for alias in names], level)]
        case ast.Import(names):
            return [(alias.name, [], 0) for alias in names]
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(module)), *_],
        ) if not module.startswith("."):
            return [(module, [], 0)]
    return []


def modules_imported_by(code: bytes) -> set[str]:
    """For a file of a package, which may hold code that does not even parse."""
    try:
        nodes = ast.walk(ast.parse(code))
    except SyntaxError:
        return set()
    return {module for node in nodes for module, _, level in _imported(node) if not level}
