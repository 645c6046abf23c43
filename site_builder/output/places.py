"""Where a build may write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from site_builder.output.names import LOCK, STAGING, folded
from site_builder.output.record import read_record
from site_builder.problems import BuildError, Problem

SOURCES = ("content", "static", "theme")
HARMLESS = {".git", ".gitkeep", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini", LOCK, STAGING}


def refusal(path: Path, project: Path, message: str, hint: str) -> BuildError:
    shown = path.relative_to(project) if path.is_relative_to(project) else path
    return BuildError(Problem(shown.as_posix(), 0, message, hint))


@contextmanager
def reporting(path: Path, project: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a `BuildError`."""
    try:
        yield
    except OSError as error:
        message = f"Could not write here: {error.strerror or error}."
        hint = "Check the free space and the permissions, then build again."
        raise refusal(path, project, message, hint) from error


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` is `folder` or lies below it, by name or through links, in any case."""
    return any(
        Path(folded(locate(path))).is_relative_to(folded(locate(folder)))
        for locate in (os.path.abspath, os.path.realpath)
    )


def check_folder(out: Path, project: Path) -> None:
    """Refuse an output folder where a build could harm someone's files."""
    if reason := _objection(out, project):
        message = f"The site cannot be written here: {reason}."
        raise refusal(out, project, message, "Give --out a new or empty folder.")


def _objection(out: Path, project: Path) -> str:
    if is_inside(project, out):
        return "this folder holds the project"
    for name in SOURCES:
        if is_inside(out, project / name) or is_inside(project / name, out):
            return f"it would mix with the project's {name}/ folder"
    if os.path.lexists(out) and not out.is_dir():
        return "this is not a folder"
    try:
        names = os.listdir(out)
    except FileNotFoundError:
        return ""
    others = sorted(name for name in names if name not in HARMLESS and not name.startswith("._"))
    if others and read_record(out) is None:
        return f"this folder holds files that Stepthrough did not write, such as {others[0]}"
    return ""
