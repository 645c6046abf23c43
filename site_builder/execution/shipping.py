"""Packing an article's own files, and its packages, for the browser."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from site_builder import runtime
from site_builder.archive import stored_zip, unzip
from site_builder.atomic import replacing
from site_builder.packages import Packages
from site_builder.precompile import CAN_COMPILE, pack
from site_builder.problems import BuildError, Problem
from site_builder.project import Project, digest

MAX_SHIPPED_BYTES = 50_000_000


def content_part(project: Project, source: str, names: Iterable[str]) -> runtime.Part:
    from stepthrough.running.article import READY_BYTECODE, READY_SOURCE
    from stepthrough.running.sets import order_sets

    paths = {name: Path(project.content.files[name]) for name in sorted(names)}
    if sum(path.stat().st_size for path in paths.values()) > MAX_SHIPPED_BYTES:
        message = f"Its Python and data are over the limit of {MAX_SHIPPED_BYTES:,} bytes."
        raise BuildError(Problem(project.content.shown(source), 0, message, "Use smaller data."))
    files = {name: path.read_bytes() for name, path in paths.items()}
    rewritten = {}
    for name in filter(lambda name: name.endswith(".py"), paths):
        text = project.content.text(name)
        files[name] = text.encode()  # The same bytes whatever the line ends were.
        with suppress(SyntaxError):  # A listed file may be data that nothing imports.
            rewritten[name] = order_sets(text, name).encode()
    # The sources go too, as they were written, for code that shows itself.
    for name, code in unzip(pack(rewritten, project.cache)).items():
        files[name + READY_SOURCE if name in rewritten else name[:-1] + READY_BYTECODE] = code
    return runtime.content_part(stored_zip(files))


def package_part(packages: Packages, cache: Path, tool: str) -> runtime.Part:
    cached = cache / "package-parts" / digest(packages.digest, tool, CAN_COMPILE)
    with suppress(FileNotFoundError):
        return msgspec.msgpack.decode(cached.read_bytes(), type=runtime.Part)
    part = runtime.package_part(pack(packages.files(), cache))
    with replacing(cached) as stream:
        stream.write(msgspec.msgpack.encode(part))
    return part
