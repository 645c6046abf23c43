"""Following a program as it runs, by `sys.settrace`."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from inspect import CO_VARARGS, CO_VARKEYWORDS
from opcode import opname
from types import FrameType
from typing import Any, TextIO

from ..catalogue import say
from .events import UNSET, Call, Event, Kind, Recording
from .heap import Heap
from .looking import words_of
from .source import Source

MAX_EVENTS = 25_000
MAX_WORK = 50_000_000  # What all steps together may cost, as `Heap.cost` counts.
MAX_LINES = 1_000_000  # Run in all, whether recorded or not.
CALM_COST = 200

Tracer = Callable[[FrameType, str, Any], Any]


class Halt(BaseException):
    """Ends a recording from outside the program, which is then not said to have failed."""


class Endless(BaseException):
    """Not an Exception, so that the program does not catch it."""

    def __init__(self) -> None:
        super().__init__(say("trace.endless", count=f"{MAX_LINES:,}"))


class _Live:
    """A call that has not ended."""

    __slots__ = ("call", "frame", "line", "values")

    def __init__(self, call: Call, frame: FrameType | None) -> None:
        self.call, self.frame = call, frame
        self.line = 0  # On which its present statement starts.
        self.values: dict[str, Any] = {}


class _Tee:
    def __init__(self, stream: TextIO, heard: list[str]) -> None:
        self._stream, self._heard = stream, heard

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self._heard.append(text)
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class Recorder:
    """Records the code that was compiled as `file`. `names` are its globals.

    With `for_copies`, the recording holds the real values too, and passing a limit is an error.
    """

    def __init__(
        self,
        source: Source,
        file: str,
        names: Mapping[str, Any],
        skip: Collection[str] = (),
        *,
        for_copies: bool = False,
    ) -> None:
        self.recording = Recording(source)
        self.recording.has_skips = bool(skip)
        self._source, self._file, self._names, self._skip = source, file, names, skip
        self._for_copies = for_copies
        self._heap = Heap(keeps_originals=for_copies)
        self._stack = [_Live(self.recording.top, None)]
        self._printed: list[str] = []
        self._skipped: FrameType | None = None
        self._is_raising = False
        self._work = self._lines = 0

    @contextmanager
    def following(self) -> Iterator[None]:
        outer = sys.gettrace()
        tee: Any = _Tee(sys.stdout, self._printed)
        try:
            with redirect_stdout(tee):
                sys.settrace(self._enter)
                try:
                    yield
                finally:
                    sys.settrace(outer)
        except BaseException as error:
            is_normal_end = isinstance(error, SystemExit) and error.code in (None, 0)
            if not (is_normal_end or isinstance(error, Halt)):
                self.recording.error = words_of(error)
            raise
        finally:
            self._finish()

    def _finish(self) -> None:
        events = self.recording.events
        if self.recording.error:  # The last picture is of the place where it went wrong.
            while events and events[-1].kind == "leave":
                events.pop()
        elif not self.recording.cut:
            del self._stack[1:]
            self._record("end", self._stack[0], None)
        self._release()

    def _release(self) -> None:
        self._stack, self._heap = [], Heap(keeps_originals=False)

    def _enter(self, frame: FrameType, event: str, _: Any) -> Tracer | None:
        code = frame.f_code
        if code.co_filename != self._file:
            return None
        if self._skipped or not self._stack:
            return self._count
        if code.co_name == "<module>":
            return self._follow
        if not self._source.defines(code):
            return self._count
        name = code.co_qualname.rpartition("<locals>.")[2]
        if name in self._skip or code.co_name in self._skip:
            self._skipped = frame
            return self._count
        starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        live = _Live(Call(name, code.co_firstlineno, parameters, self._stack[-1].call), frame)
        live.line = self._source.start_of(frame.f_lineno)
        self._stack.append(live)
        self._record("call" if frame.f_lineno == code.co_firstlineno else "resume", live, None)
        live.line = 0
        return self._follow

    def _count(self, frame: FrameType, event: str, _: Any) -> Tracer:
        self._lines += 1
        if self._lines > MAX_LINES:
            raise Endless
        if event == "return" and frame is self._skipped:
            self._skipped = None
        return self._count

    def _follow(self, frame: FrameType, event: str, value: Any) -> Tracer:
        if not self._stack:
            return self._count(frame, event, value)
        live = self._stack[-1]
        if event == "line":
            line = self._source.start_of(frame.f_lineno)
            if line != live.line or line in self._source.one_line_loops:
                live.line, self._is_raising = line, False
                self._record("line", live, None)
            else:
                self._count(frame, event, value)
        elif event == "exception":
            # A loop ends by StopIteration, and a generator that is dropped by GeneratorExit.
            is_routine = value[0] in (StopIteration, GeneratorExit, SystemExit)
            if not (self._is_raising or (is_routine and not self._source.raises(live.line))):
                self._record("raise", live, words_of(value[1]))
            self._is_raising = value[0] is not StopIteration or self._source.raises(live.line)
        elif live.frame is frame:
            self._leave(live, frame, value)
        return self._follow

    def _leave(self, live: _Live, frame: FrameType, value: Any) -> None:
        instruction = opname[frame.f_code.co_code[frame.f_lasti]]
        kind: Kind = "return" if instruction.startswith("RETURN") else "leave"
        if instruction in ("YIELD_VALUE", "RESUME") and not self._is_raising:
            kind = "yield"
        self._record(kind, live, value)
        del self._stack[-1:]

    def _record(self, kind: Kind, live: _Live, value: Any) -> None:
        try:
            self._add_event(kind, live, value)
        except RecursionError:
            self._cut(say("trace.too_deep"))
        self._work += self._heap.cost
        if len(self.recording.events) >= MAX_EVENTS:
            self._cut(say("trace.too_long", count=f"{MAX_EVENTS:,}"))
        elif self._work > MAX_WORK:
            self._cut(say("trace.too_large"))

    def _cut(self, reason: str) -> None:
        self.recording.cut = reason
        self._release()
        if self._for_copies:
            raise ValueError(f"{reason} {say('trace.does_it_end')}")

    def _add_event(self, kind: Kind, live: _Live, value: Any) -> None:
        heap, source = self._heap, self._source
        bindings: list[tuple[Call, str, Any]] = []
        self._bind(live, bindings)
        if source.assigns_outer_names or not self.recording.events:
            for outer in self._stack[:-1]:
                if outer.frame is None or outer.frame.f_code.co_cellvars:
                    self._bind(outer, bindings)
        # Asking the text is worth it only where there is much to compare.
        events = self.recording.events
        is_calm = (
            heap.cost > CALM_COST
            and bool(events)
            and kind == events[-1].kind == "line"
            and source.only_reads(events[-1].line)
        )
        frozen, splices = heap.frozen(value), heap.splices(may_have_changed=not is_calm)
        if source.minds_lifetimes or heap.is_cluttered:
            heap.keep_only([value, *(v for each in self._stack for v in each.values.values())])
        printed = "".join(self._printed)
        self._printed.clear()
        self.recording.events.append(
            Event(kind, live.call, live.line, frozen, bindings, splices, printed)
        )

    def _bind(self, live: _Live, bindings: list[tuple[Call, str, Any]]) -> None:
        if live.frame:
            now = dict(live.frame.f_locals.items())
        else:
            names = self._names
            now = {name: names[name] for name in self._source.names if name in names}
        old, live.values = live.values, now
        for name, value in now.items():
            if old.pop(name, UNSET) is not value:
                bindings.append((live.call, name, self._heap.frozen(value)))
        if old:
            bindings += [(live.call, name, UNSET) for name in old]
