"""Letting WebKit end a worker that is stuck in a reader's loop.

The page stops code by terminating the worker, but WebKit only notices when WebAssembly calls out to
JavaScript. Reading the clock is such a call.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

_TOOL = 4
_JUMPS_PER_BEAT = 10_000


@contextmanager
def heartbeat(wanted: bool) -> Iterator[None]:
    monitoring: Any = getattr(sys, "monitoring", None)
    if not (wanted and monitoring):
        yield
        return
    jumps = 0

    def jumped(code: CodeType, source: int, target: int) -> Any:
        nonlocal jumps
        if not code.co_filename.startswith("<cell"):
            return monitoring.DISABLE
        jumps += 1
        if not jumps % _JUMPS_PER_BEAT:
            time.monotonic()
        return None

    monitoring.use_tool_id(_TOOL, "stepthrough")
    monitoring.register_callback(_TOOL, monitoring.events.JUMP, jumped)
    monitoring.set_events(_TOOL, monitoring.events.JUMP)
    try:
        yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)
