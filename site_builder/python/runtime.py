"""The Python of one project: the parts that its pages list, and hosts that boot from the same."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

import msgspec

from site_builder.atomic import replacing
from site_builder.python import bundled, toolkit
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
        self._package_parts: dict[str, Part] = {}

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

    def page_parts(self, content: Part | None, packages: Packages | None) -> list[Part]:
        """Those that a page needs before Python can start."""
        own = content, self.package_part(packages) if packages else None
        return [*self.startup_parts, *filter(None, own)]

    def package_part(self, packages: Packages) -> Part:
        def make() -> Part:
            return archive_part("package", _compiled(packages.files(self._cache)))

        with self._lock:
            if packages.digest not in self._package_parts:
                self._package_parts[packages.digest] = self._kept(packages.digest, Part, make)
            return self._package_parts[packages.digest]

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

    def _kept(self, digest: str, shape: type[T], make: Callable[[], T]) -> T:
        file = self._cache / "compiled" / f"{digest[:20]}-{bundled.library().booting.id}"
        with self._lock:
            with suppress(FileNotFoundError, msgspec.DecodeError):
                return msgspec.msgpack.decode(file.read_bytes(), type=shape)
            made = make()
            with replacing(file) as stream:
                stream.write(msgspec.msgpack.encode(made))
            return made


def _compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    from site_builder.python.compiler import compile_sources  # Seldom needed.

    return compile_sources(sources)
