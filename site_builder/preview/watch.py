"""Rebuilds the preview whenever the project changes."""

from collections.abc import Callable
from pathlib import Path

from watchfiles import Change, watch

from site_builder.build import Builder, open_project
from site_builder.preview.server import PreviewServer
from site_builder.problems import BuildError
from site_builder.project import is_private
from site_builder.report import report

WATCHED = ("content", "static", "theme", "packages.lock")
SETTLE_MS = 10  # An editor's save is often several writes.


def serve(
    root: Path, port: int, build: Callable[[Builder], None], say: Callable[[str], None]
) -> None:
    project = open_project(root)
    project.make_cache()
    # Not the build folder: the preview shows drafts, which must never be deployed.
    out = project.cache / "preview"
    builder = Builder(root, out, drafts=True)

    def matters(_: Change, path: str) -> bool:
        parts = Path(path).relative_to(project.root).parts
        return bool(parts) and parts[0] in WATCHED and not any(map(is_private, parts))

    out.mkdir(exist_ok=True)
    with PreviewServer(out, port) as server:
        # The first wake-up is a timeout, so that a save during the first build is not missed.
        changes = watch(
            project.root,
            watch_filter=matters,
            step=SETTLE_MS,
            debounce=200,
            rust_timeout=50,
            yield_on_timeout=True,
        )
        for number, changed in enumerate(changes):
            if number and not changed:
                continue
            try:
                build(builder)
                server.announce()
            except (BuildError, OSError) as error:
                text = (
                    report(error.problems, project.root)
                    if isinstance(error, BuildError)
                    else str(error)
                )
                say(text)
                server.announce(text)
            if not number:
                say(f"Serving {server.url} (Ctrl+C stops)")
