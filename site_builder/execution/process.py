"""Runs an article's Python in a process of its own, so that no article can affect another."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Struct

Frame = tuple[str, int, str]  # file, line, function


class Failure(Struct):
    message: str
    frames: list[Frame] = []
    input: str = ""
    hint: str = ""


class Outcome(Struct):
    """Of one task. The task named "" is loading the article's Python file."""

    result: Any = None
    failures: list[Failure] = []
    opened: list[str] = []
    listed: bool = False  # Whether the article has looked through a folder.


def toolkit_folder() -> Path:
    """The folder that holds the `stepthrough` and `graphsearch` packages."""
    toolkit = find_spec("stepthrough")
    assert toolkit and toolkit.origin
    return Path(toolkit.origin).parents[1]


def execute(job: dict[str, Any], own_files: Iterable[str]) -> dict[str, Outcome]:
    """Each task's outcome, by name. Tasks after one that ends the process have none."""
    job = {**job, "toolkit": str(toolkit_folder())}
    command = [sys.executable, "-S", "-P", "-X", "utf8", str(Path(__file__).with_name("child.py"))]
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = inherited | {"PYTHONHASHSEED": "0", "PYTHONOPTIMIZE": "", "TZ": "UTC"}
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "job.json").write_text(json.dumps(job))
        ended = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL)
        lines, stuck = ((folder / name).read_text("utf-8") for name in ("results", "stuck"))

    outcomes: dict[str, Outcome] = {}
    unfinished: str | None = ""
    for line in lines.split("\n")[:-1]:
        entry = json.loads(line)
        unfinished = entry.get("begun")
        if unfinished is None:
            failures = [Failure(**failure) for failure in entry.get("failures", ())]
            outcomes[entry["name"]] = Outcome(
                entry.get("result"), failures, entry["opened"], entry["listed"]
            )
    if unfinished is not None:
        failure = Failure(f"Python ended suddenly here, with exit code {ended.returncode}.")
        if stuck:
            failure = Failure(
                f"This was still running at the time limit of {job['seconds']:g} s.",
                _frames_in(stuck, own_files),
                hint="If it does end, raise time_limit in site.toml.",
            )
        outcomes[unfinished] = Outcome(failures=[failure])
    return outcomes


def _frames_in(dump: str, own_files: Iterable[str]) -> list[Frame]:
    """The author's frames in a dump by faulthandler, which escapes names and lists inner first."""
    files = {name.encode("ascii", "backslashreplace").decode(): name for name in own_files}
    frames = [
        (files.get(file, file), int(line), function)
        for file, line, function in re.findall(r'File "(.*)", line (\d+) in (.*)', dump)
        if file in files or file.startswith("<cell")
    ]
    return list(dict.fromkeys(frames))[::-1]
