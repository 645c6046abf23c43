"""Runs one article's demos, cells and values, and words what goes wrong by file and line."""

import os
import posixpath
import time
from collections.abc import Iterator
from typing import Any

from site_builder import urls
from site_builder.article import Article
from site_builder.execution import reads
from site_builder.execution.fences import Fences
from site_builder.execution.imports import Imports
from site_builder.execution.process import Failure, Outcome, execute
from site_builder.markup import Slot, ValueSlot
from site_builder.packages import Packages
from site_builder.problems import Problem
from site_builder.project import Project


class Execution:
    """`results` holds each slot's result by marker; `shipped`, the files that the browser needs."""

    def __init__(
        self,
        project: Project,
        article: Article,
        slots: list[Slot],
        fences: Fences,
        packages: Packages | None,
        seconds: float,
    ) -> None:
        self._content = content = project.content
        self._file = content.shown(article.source)
        self._fences = fences
        self._names = {path: name for name, path in content.files.items() if name.endswith(".py")}
        folder, module = posixpath.dirname(article.source), urls.module_of(article.source)
        article.module = os.path.basename(content.files.get(module, ""))
        own_links = [link for link in article.references if link.target == article.source]
        job = {
            **fences.tasks(own_links, posixpath.basename(module)),
            "folder": os.path.dirname(content.files[article.source]),
            "content": str(content.path),
            "module": article.module,
            "packages": [str(packages.folder)] if packages else [],
            "seconds": seconds,
        }
        began = time.time_ns()
        outcomes = execute(job, self._names)
        listed = any(outcome.listed for outcome in outcomes.values())
        article.listing = project.listing_digests[listed]
        self.results = {name: done.result for name, done in outcomes.items() if not done.failures}

        lines = {slot.marker: slot.line for slot in slots}
        values = {slot.marker for slot in slots if isinstance(slot, ValueSlot)}
        opened: dict[str, set[str]] = {}
        for marker, outcome in outcomes.items():
            place = (self._file, lines[marker]) if marker else (content.shown(module), 0)
            opened[marker] = reads.own_files(
                content, outcome.opened, place, article.problems, live=marker not in values
            )
        live = {name for marker in opened.keys() - values for name in opened[marker]}
        everything = live.union(*opened.values())

        imports = Imports(content, folder, packages.modules if packages else ())
        for cell in fences.cells:
            imports.add_code(cell.source, self._file, cell.line, folder)
        for name in (module, *sorted(name for name in live if name.endswith(".py"))):
            imports.add_file(name)
        self.modules = imports.modules
        # A file that only a value in the prose reads stays on the author's machine.
        named = imports.named_by_figures | (imports.named - (everything - live))
        self.shipped = (
            live | imports.files | named | reads.listed_files(content, article, article.problems)
        )
        article.problems += reads.shipped_drafts(content, article, self.shipped)
        for name in everything | self.shipped:
            article.reads[name] = reads.digest_as_read(content, name, began)

        # Reading the code explains a failed import better than running it does.
        explained = {(problem.file, problem.line) for problem in imports.problems}
        raised = [p for p in self._raised(outcomes, lines) if (p.file, p.line) not in explained]
        article.problems += [*imports.problems, *raised]

    def _raised(self, outcomes: dict[str, Outcome], lines: dict[str, int]) -> Iterator[Problem]:
        cells = {cell.marker for cell in self._fences.cells}
        demos = {fence.slot.marker: fence.id for fence in self._fences.demos}
        consequences: tuple[str, ...] = ()  # What a failed cell or demo leaves undefined.
        for marker, outcome in outcomes.items():
            for failure in outcome.failures:
                if not failure.message.startswith(consequences):
                    yield self._problem(failure, self._line_of(marker, failure, lines))
            if outcome.failures and marker in cells:
                consequences += ("NameError",)
            elif outcome.failures and marker in demos:
                consequences += (f"There is no demo {demos[marker]}.",)

    def _line_of(self, marker: str, failure: Failure, lines: dict[str, int]) -> int:
        for fence in self._fences.demos:
            if fence.slot.marker == marker:
                culprits: dict[str, Any] = {**fence.options, **fence.links}
                if failure.input in culprits:
                    return int(culprits[failure.input].line)
        return lines.get(marker, 0)

    def _problem(self, failure: Failure, line: int) -> Problem:
        places = [(self._file, line)]
        # A bad option is the fence's mistake, whichever line of Python noticed it.
        for file, number, _ in [] if failure.input and line else failure.frames:
            if file.startswith("<cell"):
                cell = self._fences.cells[int(file[6:-1]) - 1]
                places.append((self._file, cell.line + number))
            elif file in self._names:
                places.append((self._content.shown(self._names[file]), number))
        callers = [f"Called from {file}:{number}" for file, number in places[-2::-1] if number]
        hint = "\n".join(filter(None, [failure.hint, *(callers if places[1:] else [])]))
        return Problem(*places[-1], failure.message, hint)
