"""Rebuilds the preview whenever the project changes."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from watchfiles import watch

from site_builder.build import Builder, open_project
from site_builder.commands.preview_server import PreviewServer
from site_builder.commands.report import report
from site_builder.problems import BuildError
from site_builder.project.files import is_private
from site_builder.urls import is_article

WATCHED = ("content", "static", "theme")
SETTLE_MS = 10  # An editor's save is often several writes.


def serve(
    root: Path, port: int, build: Callable[[Builder], None], say: Callable[[str], None]
) -> None:
    project = open_project(root)
    project.make_cache()
    # Not the build folder: the preview shows drafts, which must never be deployed.
    out = project.cache / "preview"
    out.mkdir(exist_ok=True)
    with Builder(root, out, drafts=True) as builder, PreviewServer(out, port) as server:
        for number, _ in enumerate(_changes(project.root)):
            error = ""
            try:
                build(builder)
            except BuildError as mistakes:
                error = report(mistakes.problems, project.root)
            except Exception:  # Such as a file that vanished half-way. The next save may mend it.
                error = traceback.format_exc()
            if error:
                say(error)
            server.announce(error)
            if not number:
                say(f"Serving {server.url} (Ctrl+C stops)")
            builder.get_ready()


def _changes(root: Path) -> Iterator[None]:
    """Yields once watching has begun, so that no save is missed, and then after each change."""

    def present() -> list[Path]:
        return [folder.resolve() for name in WATCHED if (folder := root / name).is_dir()]

    seen: dict[str, bytes] = {}
    while True:
        folders = present()
        batches = watch(
            *(folders or [root]),
            watch_filter=lambda _, path: not is_private(Path(path).name),
            step=SETTLE_MS,
            debounce=200,
            rust_timeout=100,
            yield_on_timeout=True,
        )
        for number, batch in enumerate(batches):
            if present() != folders:
                break
            if sum(_is_new(path, seen) for _, path in batch) or not number:
                yield


def _is_new(path: str, seen: dict[str, bytes]) -> bool:
    """Code that rewrites a file with the same bytes would otherwise rebuild without end."""
    before = seen.pop(path, None)
    with suppress(OSError):
        seen[path] = sha256(Path(path).read_bytes()).digest()
    return is_article(path) or before is None or seen.get(path) != before
