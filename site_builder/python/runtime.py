"""The Python of one project: the parts that its pages list, and hosts that boot from the same."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from site_builder.atomic import replacing
from site_builder.python import bundled, toolkit
from site_builder.python.bundles import Bundle, cut
from site_builder.python.packages import Packages
from site_builder.python.parts import Part, archive_part

if TYPE_CHECKING:
    from site_builder.python.host import Host

T = TypeVar("T")


class Runtime:
    """Nothing is read or compiled until it is wanted. Threads may share one."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._lock = RLock()
        self._made: dict[str, Any] = {}

    @cached_property
    def startup_parts(self) -> list[Part]:
        """Those that every page with Python needs."""
        library = bundled.library()
        standard = [library.booting, self._toolkit.modules]
        return [bundled.worker(), *bundled.pyodide(), *standard, self._toolkit.code]

    @cached_property
    def identity(self) -> list[str]:
        """Changes with anything here that could change an answer."""
        parts = [*self.startup_parts, self._toolkit.authoring, bundled.library().rest]
        return [part.id for part in parts]

    def page_parts(
        self,
        content: Part | None,
        library_files: list[str],
        packages: Packages | None,
        package_files: list[str],
    ) -> tuple[list[Part], list[Part]]:
        """The parts that a page starts with, and those that it can fetch on first use."""
        first = [*self.startup_parts, *filter(None, [self._modules(library_files), content])]
        if not packages:
            return first, []
        bundle = self.bundle(packages)
        used = bundle.holding(package_files)
        return [*first, bundle.listing, *used], [part for part in bundle.parts if part not in used]

    def bundle(self, packages: Packages) -> Bundle:
        return self._kept(
            packages.digest, Bundle, lambda: cut(_compiled(packages.files(self._cache)))
        )

    def boot(self, host: "Host") -> None:
        """Give a new host what a page gives its worker, and the actions of the build besides."""
        library = bundled.library()
        host.boot([*bundled.pyodide(), library.booting], later=[library.rest])
        host.add("library", self._toolkit.modules.archive())
        for part in (self._toolkit.code, self._toolkit.authoring):
            host.add("toolkit", part.archive())
        host.prepare(toolkit.KERNEL)

    @cached_property
    def _toolkit(self) -> bundled.Toolkit:
        """As bundled, unless the installed sources have been edited since."""
        record, sources = bundled.toolkit(), toolkit.read_sources(toolkit.installed_folders())
        digest = toolkit.digest(sources)

        def make() -> bundled.Toolkit:
            return bundled.Toolkit(digest, *toolkit.pack(_compiled(sources)), record.modules)

        return record if digest == record.digest else self._kept(digest, bundled.Toolkit, make)

    def _modules(self, paths: list[str]) -> Part | None:
        """Those of these standard modules that the parts for every page lack."""
        wanted = sorted(bundled.library().rest_files.intersection(paths))

        def make() -> Part:
            return archive_part("modules", {path: bundled.rest_files()[path] for path in wanted})

        return self._kept(sha256(repr(wanted).encode()).hexdigest(), Part, make) if wanted else None

    def _kept(self, digest: str, shape: type[T], make: Callable[[], T]) -> T:
        """Made once, and then taken from memory or from the cache."""
        with self._lock:
            if digest not in self._made:
                self._made[digest] = self._stored(digest, shape, make)
            kept: T = self._made[digest]
            return kept

    def _stored(self, digest: str, shape: type[T], make: Callable[[], T]) -> T:
        file = self._cache / "parts" / f"{digest[:20]}-{bundled.library().booting.id}"
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.msgpack.decode(file.read_bytes(), type=shape)
        made = make()
        with replacing(file) as stream:
            stream.write(msgspec.msgpack.encode(made))
        return made


def _compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    from site_builder.python.compiler import compile_sources  # Seldom needed.

    return compile_sources(sources)
