"""What a reader's code can reach: from the cells and the live demos, by the names that they use."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from site_builder.execute.imports import Imports
from stepthrough.kernel.protocol import Source, Statement


class Reach:
    """A name stands for everything of that name, in any of the files that are loaded."""

    def __init__(
        self, imports: Imports, cells: list[Source], files: Iterable[str], demos: Iterable[str]
    ) -> None:
        self.files: set[str] = set()  # The author's modules.
        self.texts: set[str] = set()
        self.modules: set[str] = set()  # Everything that is imported, by its full name.
        self._imports = imports
        self._names: set[str] = set()
        self._unused: defaultdict[str, list[tuple[str, Statement]]] = defaultdict(list)
        self._waiting = [("", each) for cell in cells for each in cell["statements"]]
        sources = [*imports.cells, *imports.files.values()]
        self._aliases = {new: old for source in sources for new, old in source["aliases"].items()}
        self._own = {part for path in imports.files for part in path.removesuffix(".py").split("/")}

        for name in demos:
            self._use(name)
        for path in files:
            self._load(path)
        while self._waiting:
            self._follow(*self._waiting.pop())

    def paths_named(self, folder: str) -> set[str]:
        return {posixpath.normpath(posixpath.join(folder, text)) for text in self.texts}

    def _load(self, path: str) -> None:
        if path in self.files:
            return
        self.files.add(path)
        for statement in self._imports.files[path]["statements"]:
            if not statement["defines"] or self._names.intersection(statement["defines"]):
                self._waiting.append((path, statement))
            else:
                for name in statement["defines"]:
                    self._unused[name].append((path, statement))

    def _use(self, name: str) -> None:
        for each in (name, self._aliases.get(name, name)):
            self._names.add(each)
            self._waiting += self._unused.pop(each, ())

    def _follow(self, path: str, statement: Statement) -> None:
        self.texts.update(statement["texts"])
        for chain in statement["uses"]:
            self._use(chain[0])
            for owner, attribute in pairwise(chain):
                if self._aliases.get(owner, owner) in self._own:
                    self._use(attribute)
        for wanted in statement["imports"]:
            self.modules.add(wanted["module"])
            for file in self._imports.own_files(wanted, path):
                self._load(file)
