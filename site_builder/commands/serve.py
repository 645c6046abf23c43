"""Rebuilds the preview whenever the project changes."""

import gc
import math
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from watchfiles import Change, watch

from site_builder.build import Builder, open_project
from site_builder.commands.preview_server import PreviewServer
from site_builder.commands.report import report
from site_builder.problems import BuildError, Problem
from site_builder.project import settings
from site_builder.project.files import is_private
from site_builder.project.includes import stamp

WATCHED = ("content", "static", "theme")
SETTLE_MS = 10  # An editor's save is often several writes.
PATIENCE_SECONDS = 3  # A build that takes longer gives way to the next save.


Build = Callable[[Builder], tuple[str, list[Problem]]]  # Gives a summary, and the mistakes.


def serve(root: Path, port: int, build: Build, say: Callable[[str], None]) -> None:
    project = open_project(root)
    project.make_cache()
    # Not the build folder: the preview shows drafts, which must never be deployed.
    out = project.cache / "preview"
    out.mkdir(exist_ok=True)
    with (
        Builder(root, out, drafts=True, keep_going=True) as builder,
        PreviewServer(out, port) as server,
    ):
        saves = _Saves(project.root, builder.interrupt)
        for number in count():
            with saves.next_build():
                summary, error = _attempt(partial(build, builder), project.root)
            saves.included = builder.included_stamps()
            if not saves.has_interrupted:
                say("\n".join(filter(None, [summary, error])))
                server.announce(error, is_written=bool(summary))
            if not number:
                gc.freeze()  # So that no save waits while every page is searched for garbage.
                say(f"Serving {server.url} (Ctrl+C stops)")
            builder.get_ready()


def _attempt(build: Callable[[], tuple[str, list[Problem]]], root: Path) -> tuple[str, str]:
    """A summary if the site was written, and what is wrong with it."""
    try:
        summary, problems = build()
    except BuildError as mistakes:
        return "", report(mistakes.problems, root)
    except Exception:  # Such as a file that vanished half-way. The next save may mend it.
        return "", traceback.format_exc()
    return summary, report(problems, root) if problems else ""


class _Saves:
    """Watches during builds too: the save that mends an endless loop should not wait for it."""

    def __init__(self, root: Path, interrupt: Callable[[], None]) -> None:
        self.has_interrupted = False
        self.included: dict[str, str] = {}  # Stamps of files that may lie in no watched folder.
        self._interrupt = interrupt
        self._changed = threading.Event()
        self._began = math.inf
        threading.Thread(target=self._watch, args=(root,), daemon=True).start()

    @contextmanager
    def next_build(self) -> Iterator[None]:
        while not self._changed.wait(1):  # On Windows, Ctrl+C cannot end a wait.
            pass
        self._changed.clear()
        self.has_interrupted, self._began = False, time.monotonic()
        yield
        self._began = math.inf

    def _watch(self, root: Path) -> None:
        for has_changed in _changes(root):
            if has_changed or any(stamp(path) != old for path, old in self.included.items()):
                self.included = {}
                self._changed.set()
            if self._changed.is_set() and time.monotonic() - self._began > PATIENCE_SECONDS:
                self.has_interrupted, self._began = True, math.inf
                self._interrupt()


def _changes(root: Path) -> Iterator[bool]:
    """Whether anything has changed, several times a second. The first is true."""

    def identities() -> dict[Path, int]:
        """A folder that is replaced is another to the watcher, though its name is the same."""
        found = {}
        for name in (*WATCHED, settings.FILE, settings.MKDOCS):
            with suppress(OSError):
                found[(root / name).resolve()] = (root / name).stat().st_ino
        return found

    while True:
        watched = identities()
        batches = watch(
            *(watched or [root]),
            watch_filter=lambda _, path: not is_private(Path(path).name),
            step=SETTLE_MS,
            debounce=200,
            rust_timeout=100,
            yield_on_timeout=True,
        )
        with suppress(FileNotFoundError):  # It went again before the watch began.
            for number, batch in enumerate(batches):
                gone = {Path(path) for change, path in batch if change is Change.deleted}
                if identities() != watched or gone & watched.keys():
                    break
                # Only now has watching begun, so that no save can be missed.
                yield bool(batch) or not number
