"""The code of a live cell, as the demo tied to it sees it."""

import ast
import sys
from collections import deque
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any, NamedTuple

from ..catalogue import say
from ..core.recording import Run
from ..core.scene import Element, Scene

MAX_TRACED_LINES = 20_000


class Moment(NamedTuple):
    """A line that is about to run, with a copy of its function's variables."""

    line: int
    text: str
    variables: dict[str, Any]


class Program:
    """The names that a cell and the cells before it define, read as `program["name"]`."""

    def __init__(
        self, source: str, names: Mapping[str, Any] | None = None, file: str = "<cell>"
    ) -> None:
        """`names` are those that running `source` as `file` has left. Without them, it is run."""
        self.source = source
        self._file = file
        self._names = _names_of(source, file) if names is None else names
        self._pointer: Element | None = None

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise NameError(say("trace.undefined", name=name))
        return self._names[name]

    def mark(self, line: int | None) -> None:
        """Mark a line of the cell from this step on."""
        if self._pointer is None:
            self._pointer = Scene.current().root.add("span", {"class": "pointer"})
        self._pointer.set("data-line", None if line is None else f"{line:d}")

    def trace(self, function: Callable[..., Any], *arguments: Any) -> tuple[Any, list[Moment]]:
        """Call one of the cell's functions. Return its result and each statement that it ran."""
        lines, starts = self.source.split("\n"), _statement_starts(self.source)
        moments: list[Moment] = []

        def enter(frame: FrameType, event: str, _: Any) -> Any:
            # Lambdas and generator expressions are left out, and a split statement counts once.
            if frame.f_code.co_filename != self._file or frame.f_code.co_name.startswith("<"):
                return None
            latest = events = 0

            def watch(frame: FrameType, event: str, _: Any) -> Any:
                nonlocal latest, events
                line = starts.get(frame.f_lineno, latest)
                events += 1
                if len(moments) >= MAX_TRACED_LINES or events > 100 * MAX_TRACED_LINES:
                    raise ValueError(say("trace.too_long", count=f"{MAX_TRACED_LINES:,}"))
                if event == "line" and line != latest:
                    latest = line
                    variables = {name: _copy(value) for name, value in frame.f_locals.items()}
                    moments.append(Moment(line, lines[line - 1].strip(), variables))
                return watch

            return watch

        outer = sys.gettrace()
        sys.settrace(enter)
        try:
            return function(*arguments), moments
        finally:
            sys.settrace(outer)


def _names_of(source: str, file: str) -> dict[str, Any]:
    names = {"__name__": "__main__"}
    Run(lambda: exec(compile(source, file, "exec"), names), still=False)
    return names


def _statement_starts(source: str) -> dict[int, int]:
    starts = {}
    for node in ast.walk(ast.parse(source)):  # Outer statements come first, so inner ones win.
        if isinstance(node, ast.stmt):
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                starts[line] = node.lineno
    return starts


def _copy(value: Any, depth: int = 3) -> Any:
    """Copy the containers that a later line could change."""
    if depth and type(value).__module__ == "queue" and hasattr(value, "queue"):
        twin = object.__new__(type(value))
        vars(twin).update(vars(value), queue=_copy(value.queue, depth - 1))
        return twin
    if not depth or not isinstance(value, list | dict | set | deque | bytearray):
        return value
    copy: Any = value.copy()
    if isinstance(copy, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, list | dict | set):
                copy[key] = _copy(item, depth - 1)
    return copy
