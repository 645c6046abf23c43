"""Passing printed text on, a line at a time and up to a limit."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..catalogue import say

STDOUT = 1
MAX_CHARACTERS = 100_000
MAX_LINES = 2_000
CUT = say("cell.output_cut", lines=f"{MAX_LINES:,}", characters=f"{MAX_CHARACTERS:,}")


class _Printer:
    def __init__(self, emit: Callable[[str], None]) -> None:
        self._emit = emit
        self._held: list[str] = []
        self._characters, self._lines = MAX_CHARACTERS, MAX_LINES
        self._cut = False

    def write(self, text: str) -> int:
        if self._cut or not text:
            return len(text)
        kept = (
            "\n".join(text[: self._characters].split("\n")[: self._lines + 1])
            if self._lines
            else ""
        )
        self._characters -= len(kept)
        self._lines -= kept.count("\n")
        self._cut = len(kept) < len(text)
        self._held.append(f"{kept}\n{CUT}\n" if self._cut else kept)
        if "\n" in self._held[-1]:
            self.flush()
        return len(text)

    def flush(self) -> None:
        if self._held:
            text, self._held = "".join(self._held), []
            self._emit(text)


class _Stream(io.TextIOBase):
    """One object for every action, because code such as a logging handler keeps hold of it."""

    printer = _Printer(lambda _: None)

    def write(self, text: str) -> int:
        return self.printer.write(text)

    def flush(self) -> None:
        self.printer.flush()


_stream = _Stream()


def _send(text: str) -> None:
    os.write(STDOUT, text.encode(errors="replace"))


@contextmanager
def printing(*, quietly: bool = False) -> Iterator[None]:
    """Cap standard output and error, or drop them. There is no keyboard to read from."""
    outer = sys.stdin, sys.stdout, sys.stderr, _stream.printer
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _stream, _stream
    _stream.printer = _Printer((lambda _: None) if quietly else _send)
    try:
        yield
    finally:
        _stream.flush()
        sys.stdin, sys.stdout, sys.stderr, _stream.printer = outer
