"""Python's garbage collector, set for a process that makes next to no garbage."""

import atexit
import gc

ALLOCATIONS_PER_COLLECTION = 100_000


def collect_seldom() -> None:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)  # Or Python searches every module and page as it exits.
