"""Mistakes in an author's files, and how they are worded."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct


class Problem(Struct, frozen=True, order=True):
    """One mistake. `file` is relative to the project, and `line` is 0 for the file as a whole."""

    file: str
    line: int
    message: str
    hint: str = ""


class BuildError(Exception):
    """The build cannot go on. Holds every mistake found so far."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def nearest(name: str, known: Iterable[str]) -> str:
    """A hint naming the closest known spelling, or "" when nothing is close."""
    matches = get_close_matches(name, sorted(known), n=1, cutoff=0.5)
    return f"Did you mean {matches[0]}?" if matches else ""
