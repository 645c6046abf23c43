"""The worker's entry point: one JSON request from the page, one JSON reply."""

from __future__ import annotations

import json
import os
from array import array
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import Any

from .program import Program
from .running.article import entered, find_demo, load_names
from .running.cells import run_cell, run_quietly
from .running.failures import describe
from .running.heartbeat import heartbeat
from .running.printing import printing_to

CONTENT = "/content"

_until_the_page_closes = ExitStack()


def handle(request_json: str, emit: Callable[[str], None]) -> tuple[str, list[array[int] | bytes]]:
    request = json.loads(request_json)
    reply: dict[str, Any] = {"changes": []}
    buffers: list[array[int] | bytes] = []
    try:
        with printing_to(lambda _: None), heartbeat(bool(request["cells"])):
            names = _names(request["folder"], request["module"], afresh=bool(request["cells"]))
            if request["kind"] == "cell":
                *earlier, source = request["cells"]
                reply["shown"] = run_cell(source, len(earlier), run_quietly(earlier, names), emit)
            else:
                with printing_to(emit if request["cells"] else lambda _: None):
                    buffers = _run_demo(request, names, reply)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        reply["failure"] = describe(error)
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":")), buffers


def _names(folder: str, module: str, *, afresh: bool) -> dict[str, Any]:
    """A cell may change what the article's file holds, so each run with one loads it again."""
    return load_names(_enter(folder), module) if afresh else _loaded_once(folder, module)


@cache
def _loaded_once(folder: str, module: str) -> dict[str, Any]:
    return load_names(_enter(folder), module)


@cache
def _enter(folder: str) -> str:
    path = os.path.join(CONTENT, folder)
    os.makedirs(path, exist_ok=True)
    _until_the_page_closes.enter_context(entered(path))
    return path


def _run_demo(
    request: dict[str, Any], names: dict[str, Any], reply: dict[str, Any]
) -> list[array[int] | bytes]:
    """Fills `reply` as it goes, so that a failure shows how many edits had been applied."""
    demo = find_demo(request["demo"], names)
    inputs = request["inputs"]
    for name, cells in request["cells"].items():
        inputs[name] = Program(cells, names)
    for edit in request["edits"]:
        changes = demo._apply(edit, inputs)
        inputs.update(changes)
        reply["changes"].append(changes)
    run = demo._run(inputs, still=False)
    reply["script"], buffers = run._encode()
    reply["markup"] = run.markup()
    return buffers
