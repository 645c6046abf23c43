"""Describing an exception by the author's and the reader's own lines."""

import sys
import traceback
from typing import TypedDict

from ..inputs import InputError

MAX_FRAMES = 8


class Failure(TypedDict):
    message: str
    frames: list[tuple[str, int, str]]  # file, line and function; innermost last
    input: str  # The input at fault, if any.


def describe(error: BaseException) -> Failure:
    if isinstance(error, InputError):
        message = str(error)
    elif isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
    else:
        # The long form works out "Did you mean ...?" where Python can.
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        message = "".join(summary.format_exception_only()).strip()
        message = message.removeprefix(f"{type(error).__module__}.")
    if isinstance(error, FileNotFoundError) and sys.platform == "emscripten":
        message += " (the article's front matter can ship it, under files)"
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if "__set__" in frame.f_globals  # Only article code is given that name.
    ]
    if isinstance(error, SyntaxError) and error.filename and error.filename != "<unknown>":
        frames.append((error.filename, error.lineno or 1, "<module>"))
    # Endless recursion repeats the same few frames; the last of each is enough.
    distinct = list(dict.fromkeys(reversed(frames)))[:MAX_FRAMES]
    name = error.name if isinstance(error, InputError) else ""
    return {"message": message[:2000], "frames": distinct[::-1], "input": name}
