"""Which of the author's modules an article imports, and which imports cannot work."""

import posixpath
import sys
from collections.abc import Collection
from difflib import get_close_matches

import msgspec

from site_builder.execute.content import Watcher
from site_builder.execute.session import Session
from site_builder.problems import BuildError, Problem
from site_builder.project.files import Folder
from site_builder.python import bundled, toolkit
from stepthrough.kernel.protocol import Import, Source


class Code(msgspec.Struct, frozen=True):
    """A cell, or a file by its `path` in the content folder."""

    text: str
    file: str
    lines_before: int = 0
    path: str = ""
    may_fail: bool = False


class Imports:
    """Follows imports from file to file, as the kernel's loader would."""

    def __init__(
        self, content: Folder, watcher: Watcher, folder: str, packages: Collection[str]
    ) -> None:
        self.cells: list[Source] = []
        self.files: dict[str, Source] = {}
        self.problems: list[Problem] = []
        self._content, self._watcher, self._folder = content, watcher, folder
        tops = {name.partition(".")[0] for name in packages}
        self._available = {*bundled.library().top_level_modules, *toolkit.PACKAGES, *tops}

    def survey(self, session: Session, cells: list[Code], paths: Collection[str]) -> None:
        """Read these cells and files, and every file that they lead to."""
        waiting = [*cells, *self._unread(paths)]
        while waiting:
            run = session.survey([code.text for code in waiting])
            self.problems += [Problem(waiting[0].file, 0, each["message"]) for each in run.failures]
            sources = [] if run.failures else msgspec.json.decode(run.result, type=list[Source])
            found = [
                path for pair in zip(waiting, sources, strict=False) for path in self._add(*pair)
            ]
            waiting = self._unread(found)

    def own_files(self, wanted: Import, importer: str) -> list[str]:
        """The author's files that an import in the file `importer` loads; "" stands for a cell."""
        if wanted["level"]:
            above = [".."] * (wanted["level"] - 1)
            return self._files_in(posixpath.join(posixpath.dirname(importer), *above), wanted)
        if wanted["module"].partition(".")[0] in self._available:
            return []
        folder = self._folder
        while not (found := self._files_in(folder, wanted)) and folder:
            folder = posixpath.dirname(folder)
        return found

    def _unread(self, paths: Collection[str]) -> list[Code]:
        unread = []
        for path in sorted(set(paths) - self.files.keys()):
            self.files[path] = Source(statements=[], aliases={})
            try:
                unread.append(Code(self._watcher.text(path), self._content.shown(path), path=path))
            except BuildError as error:
                self.problems += error.problems
        return unread

    def _add(self, code: Code, source: Source) -> list[str]:
        if code.path:
            self.files[code.path] = source
        else:
            self.cells.append(source)
        if "mistake" in source and not code.may_fail:
            line, message = source["mistake"]
            self.problems.append(Problem(code.file, code.lines_before + line, message))
        found = []
        for wanted in (each for statement in source["statements"] for each in statement["imports"]):
            own = self.own_files(wanted, code.path)
            found += own
            is_judged = not (own or wanted["level"] or wanted["optional"] or code.may_fail)
            if is_judged and (mistake := self._mistake(wanted["module"].partition(".")[0])):
                self.problems.append(
                    Problem(code.file, code.lines_before + wanted["line"], *mistake)
                )
        return found

    def _files_in(self, folder: str, wanted: Import) -> list[str]:
        parts = wanted["module"].split(".") if wanted["module"] else []
        stems = [posixpath.join(folder, *parts[:end]) for end in range(1, len(parts) + 1)]
        stems += [posixpath.join(folder, *parts, member) for member in wanted["members"]]
        paths = [
            posixpath.normpath(stem + end) for stem in stems for end in (".py", "/__init__.py")
        ]
        return [path for path in paths if self._watcher.find(path) == "file"]

    def _mistake(self, top: str) -> tuple[str, str] | None:
        stem = posixpath.join(self._folder, top)
        if top in self._available:
            if self._watcher.find(f"{stem}.py") and not self._watcher.find(f"{stem}.md"):
                return (
                    f"{top} is the name of a module that Python finds first.",
                    f"Rename {top}.py.",
                )
            return None
        if top in sys.stdlib_module_names:
            return f"{top} does not exist in the browser's Python.", "Use another module."
        return f"{top} will not exist in the browser.", self._advice(top)

    def _advice(self, module: str) -> str:
        if module == "IPython":
            return "To show a value, end the cell with it."
        own = {posixpath.basename(n)[:-3]: n for n in self._content.files if n.endswith(".py")}
        if module in own:
            rule = "An article imports from its own folder, and from those around it."
            return f"{rule} Move {own[module]} to one of them."
        guess = get_close_matches(module, sorted({*self._available, *own}), n=1, cutoff=0.8)
        package = f"If it is a package, add packages: [{module}] to the front matter."
        return f"Did you mean {guess[0]}? {package}" if guess else package
