"""Sending on what an action prints and shows, as it comes and up to a limit."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..catalogue import say
from .protocol import Output
from .terminal import Terminal

CHANNEL = 3  # The machine takes each write to this file descriptor as one `Output`.
MAX_CHARACTERS = 100_000
MAX_LINES = 2_000
MAX_SHOWN = 8_000_000  # Characters of markup, in pictures and tables.
LONG_LINE = 2_000  # A longer one is not sent again each time that it grows.

Sink = Callable[[Output], None]


class _Screen:
    def __init__(self, sink: Sink) -> None:
        self.is_closed = False
        self._sink = sink
        self._terminal = Terminal()
        self._line_sent = ""
        self._shown = 0

    def write(self, text: str) -> None:
        if self.is_closed or not text:
            return
        terminal = self._terminal
        lines = MAX_LINES - terminal.newlines
        kept = text[: MAX_CHARACTERS - terminal.length] if lines else ""
        if kept.count("\n") > lines:
            kept = "\n".join(kept.split("\n")[:lines]) + "\n"
        terminal.write(kept)
        if len(kept) < len(text):
            limits = {"lines": f"{MAX_LINES:,}", "characters": f"{MAX_CHARACTERS:,}"}
            self._cut(say("cell.output_cut", **limits))
        elif terminal.finished or "\r" in text:
            self.flush()

    def flush(self, *, for_good: bool = False) -> None:
        terminal = self._terminal
        if terminal.line and (for_good or len(terminal.line) > LONG_LINE):
            terminal.keep_line()
        if terminal.finished or terminal.line != self._line_sent:
            self._sink(Output(kind="text", markup="".join(terminal.finished), open=terminal.line))
            terminal.finished, self._line_sent = [], terminal.line

    def send(self, event: Output) -> None:
        if self.is_closed:
            return
        self.flush(for_good=True)
        self._shown += len(event["markup"])
        if self._shown > MAX_SHOWN:
            self._cut(say("cell.too_much_shown"))
        else:
            self._sink(event)

    def _cut(self, notice: str) -> None:
        self._terminal.keep_line()
        self._terminal.write(f"\x1b[0m\n{notice}\n")
        self.flush()
        self.is_closed = True


class _Stream(io.TextIOBase):
    """One object for every action, because code such as a logging handler keeps hold of it."""

    encoding = "utf-8"
    screen = _Screen(lambda _: None)

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.screen.write(text)
        return len(text)

    def flush(self) -> None:
        self.screen.flush()

    def close(self) -> None:
        """Later actions need it too."""


_stream = _Stream()


def to_machine(event: Output) -> None:
    os.write(CHANNEL, json.dumps(event, ensure_ascii=False).encode(errors="replace"))


@contextmanager
def sending(sink: Sink) -> Iterator[None]:
    """Standard output and error go to `sink`, along with all that is shown. Input is at its end."""
    outer = sys.stdin, sys.stdout, sys.stderr, _stream.screen
    sys.stdin, sys.stdout, sys.stderr, _stream.screen = (
        io.StringIO(),
        _stream,
        _stream,
        _Screen(sink),
    )
    try:
        yield
    finally:
        _stream.screen.flush(for_good=True)
        sys.stdin, sys.stdout, sys.stderr, _stream.screen = outer


def block(markup: str) -> None:
    _stream.screen.send(Output(kind="block", markup=markup))


def typed(markup: str) -> None:
    _stream.screen.send(Output(kind="typed", markup=markup))


def close() -> None:
    """Nothing more that this action prints or shows will be seen."""
    _stream.screen.flush(for_good=True)
    _stream.screen.is_closed = True
