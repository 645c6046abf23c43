"""How time, memory and output grow with ten times the pages, and ten times the demos."""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.corpus import page_with_cells, write_site
from benchmarks.rows import Row, row
from tests.projects import COMMAND, Project, environment

UNITS = {"time": "s", "memory": "MB", "output": "MB"}
MEMORY_GOAL = 500
DEMO = "\n```demo grid\n```\n"


def cold_build(root: Path) -> dict[str, float]:
    """Memory is the peak of the sum over the build's processes. Output leaves out the runtime."""
    for leftover in ("build", ".stepthrough"):
        shutil.rmtree(root / leftover, ignore_errors=True)
    began, peak = time.perf_counter(), 0
    build = psutil.Popen(
        [*COMMAND, "build"], cwd=root, env=environment(), stdout=subprocess.DEVNULL
    )
    while build.poll() is None:
        with suppress(psutil.Error):
            family = [build, *build.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.03)
    assert build.returncode == 0
    seconds = time.perf_counter() - began
    files = [path for path in (root / "build").rglob("*.*") if path.parent.name != "python"]
    return {
        "time": seconds,
        "memory": peak / 1e6,
        "output": sum(f.stat().st_size for f in files) / 1e6,
    }


def compare(small: Path, large: Path, fewer: str, more: str) -> list[Row]:
    runs = [(cold_build(small), cold_build(large)) for _ in range(3)]
    rows = []
    for what, unit in UNITS.items():
        few, many = (median(run[side][what] for run in runs) for side in (0, 1))
        rows.append(row(f"Build {what}, {more}", many, few, fewer, unit, 10))
    return rows


def measure() -> list[Row]:
    with TemporaryDirectory() as scratch:
        pages = [write_site(Path(scratch, f"pages-{count}"), count) for count in (100, 1000)]
        demos = [
            Project(Path(scratch, f"demos-{count}"))
            .write({"a.md": "".join(f"```demo race\nseed: {n}\n```\n" for n in range(count))})
            .root
            for count in (5, 50)
        ]
        rows = compare(*pages, "100 pages", "1,000 pages")
        limit = row(rows[1]["name"], rows[1]["ours"], MEMORY_GOAL, "Limit", "MB", 1)
        python = write_site(
            Path(scratch, "python"), 1000, lambda *place: page_with_cells(*place) + DEMO
        )
        memory = cold_build(python)["memory"]
        rows += limit, row("Build memory, 1,000 pages with Python", memory, 1000, "Limit", "MB", 1)
        return [*rows, *compare(*demos, "5 demos", "50 demos on a page")]
