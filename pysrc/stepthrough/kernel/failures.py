"""Describing an exception by the author's and the reader's own lines."""

import traceback
from collections.abc import Iterable
from types import FrameType

from ..core.inputs import InputError
from .cells import cell_ids
from .protocol import CONTENT, Failure, Frame

MAX_FRAMES = 8
MAX_MESSAGE = 2000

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


def walk_stack(innermost: FrameType) -> list[Place]:
    return _places(traceback.walk_stack(innermost))[::-1]


def frames_of(places: list[Place]) -> list[Frame]:
    own = [place for place in places if place[0] in cell_ids or place[0].startswith(f"{CONTENT}/")]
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
        return f"{type(error).__name__}: {error.msg}"
    # The long form works out "Did you mean ...?" where Python can.
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    message = "".join(summary.format_exception_only()).strip()
    return message.removeprefix(f"{type(error).__module__}.")
