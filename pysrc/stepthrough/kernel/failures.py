"""Describing an exception by the author's and the reader's own lines."""

import linecache
import traceback
from collections.abc import Iterable
from types import FrameType

from ..catalogue import say
from ..core.inputs import InputError
from .protocol import CONTENT, Failure, Frame
from .sources import cell_file, cell_ids, is_own

MAX_FRAMES = 8
MAX_MESSAGE = 2000
CURLY_QUOTES = set("“”‘’„«»")

Place = tuple[str, int, str]  # file, line, function


class EditError(Exception):
    """One of a reader's edits could not be made."""

    def __init__(self, number: int, cause: Exception) -> None:
        self.number, self.cause = number, cause


class Mistakes(Exception):
    """Several refused inputs, to be reported together."""

    def __init__(self, errors: list[InputError]) -> None:
        self.errors = errors


def describe(error: BaseException) -> list[Failure]:
    if isinstance(error, Mistakes):
        return list(map(_failure, error.errors))
    if isinstance(error, EditError):
        return [{**_failure(error.cause), "edit": error.number}]
    return [_failure(error)]


def reported(failure: Failure, cells: list[str]) -> Failure:
    """With its report. `cells` are the ids of those that have run."""
    frames = [] if "input" in failure else failure["frames"]
    # A demo that calls the reader's code is not the reader's concern.
    entered = next((at for at, frame in enumerate(frames) if frame["cell"]), 0)
    lines = [_quoted(frame, cells) for frame in frames[entered:]]
    return {**failure, "report": "\n".join([*lines, failure["message"]])}


def _quoted(frame: Frame, cells: list[str]) -> str:
    cell, line = frame["cell"], frame["line"]
    if cells[-1:] == [cell]:
        place = say("failure.line", line=line)
    else:
        name = say("failure.cell", number=cells.index(cell) + 1) if cell in cells else cell
        place = say("failure.place", place=name or frame["file"], line=line)
    if frame["function"] != "<module>":
        place = say("failure.function", place=place, function=frame["function"])
    file = cell_file(cell) if cell else f"{CONTENT}/{frame['file']}"
    return f"{place}: {linecache.getline(file, line).strip()}"


def walk_stack(innermost: FrameType) -> list[Place]:
    return _places(traceback.walk_stack(innermost))[::-1]


def frames_of(places: list[Place]) -> list[Frame]:
    own = [place for place in places if is_own(place[0])]
    # Endless recursion repeats the same few frames; the last of each is enough.
    distinct = list(dict.fromkeys(reversed(own)))[:MAX_FRAMES]
    return [
        Frame(
            cell=cell_ids.get(file, ""),
            file="" if file in cell_ids else file.removeprefix(f"{CONTENT}/"),
            line=line,
            function=function,
        )
        for file, line, function in reversed(distinct)
    ]


def _failure(error: BaseException) -> Failure:
    places = _places(traceback.walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1, "<module>"))
    failure = Failure(message=_message(error)[:MAX_MESSAGE], frames=frames_of(places))
    if isinstance(error, InputError) and error.name:
        failure["input"] = error.name
    return failure


def _places(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    return [(frame.f_code.co_filename, line or 1, frame.f_code.co_name) for frame, line in frames]


def _message(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
        is_curly = error.msg.startswith("invalid character") and CURLY_QUOTES & set(error.msg)
        return say("failure.curly_quotes", message=message) if is_curly else message
    # The long form works out "Did you mean ...?" where Python can.
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    message = "".join(summary.format_exception_only()).strip()
    return message.removeprefix(f"{type(error).__module__}.")
