"""asyncio's loop for a Python with no sockets or threads. Bundling has asyncio import this."""

import asyncio
import time
from collections.abc import Callable
from typing import Any


class _Clock:
    """Stands where a selector would. There is nothing to wait for but time."""

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("Every task is waiting, and nothing is left to wake one")
        time.sleep(timeout)
        return []


class EventLoop(asyncio.BaseEventLoop):
    _selector = _Clock()

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass

    def run_in_executor(  # type: ignore[override]
        self, executor: object, function: Callable[..., Any], *arguments: Any
    ) -> asyncio.Future[Any]:
        """There is one thread, so the call is made at once."""
        future = self.create_future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


vars(asyncio)["EventLoop"] = EventLoop
vars(asyncio.unix_events)["_DefaultEventLoopPolicy"]._loop_factory = EventLoop
