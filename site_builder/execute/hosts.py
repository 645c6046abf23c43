"""Hosts that wait between articles, and under `serve` between builds."""

from __future__ import annotations

from threading import Lock
from typing import TYPE_CHECKING

from site_builder.python.packages import Packages
from site_builder.python.runtime import Runtime

if TYPE_CHECKING:
    from site_builder.python.host import Host


class Hosts:
    """None is started until one is wanted, and no more than are wanted at once."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._lock = Lock()
        self._idle: list[Host] = []
        self._packages: dict[Host, Packages | None] = {}  # What each running host has been given.
        self._closed = False

    def take(self, packages: Packages | None) -> Host:
        """A host in its clean state, with these packages and no others."""
        from site_builder.python.host import Host  # Most builds start none.

        bundle = self.runtime.bundle(packages) if packages else None
        with self._lock:
            if self._closed:
                raise InterruptedError
            is_new = not self._idle
            host = Host() if is_new else self._idle.pop()
            had, self._packages[host] = self._packages.get(host), packages
        if is_new:
            self.runtime.boot(host)
        if had != packages:
            host.clear("package")
            if bundle:
                host.offer(bundle.parts)
                host.add("package", bundle.listing.archive())
        return host

    def give_back(self, host: Host) -> None:
        host.restore("clean")  # Now, while nobody is waiting for it.
        with self._lock:
            if host.is_worn:
                self._packages.pop(host, None)
                host.close()
            else:
                self._idle.append(host)

    def warm(self) -> None:
        if not self._idle:
            self.give_back(self.take(None))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for host in self._packages:
                host.close()
