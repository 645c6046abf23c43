"""`python -m benchmarks [GROUP ...]` prints the rows in docs/performance.md."""

import sys
from contextlib import redirect_stdout
from importlib import import_module

from benchmarks.rows import as_markdown

GROUPS = ("startup", "interaction", "cells", "tracing", "engine", "building", "growth", "released")

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"Unknown group {unknown.pop()}. The groups are {', '.join(GROUPS)}.")
print("| What | Ours | Peer | Ratio | Goal |\n|---|--:|--:|--:|---|")
for group in sys.argv[1:] or GROUPS:
    with redirect_stdout(sys.stderr):
        rows = import_module(f"benchmarks.{group}").measure()
    print("\n".join(map(as_markdown, rows)), flush=True)
