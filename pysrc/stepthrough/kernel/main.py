"""The kernel's entry points. `browser/machine/machine.ts` calls them, with JSON in and out."""

import json
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from ..core.scene import Buffer
from .drawing import draw
from .failures import describe, frames_of, walk_stack
from .output import sending, to_machine
from .protocol import Action, Answer, Failure
from .state import State

_state = State()
import_module("stepthrough.public")  # Now, and not in every run.


def perform(request: str) -> list[bytes]:
    """An `Answer`, and then its arrays. Each `Output` goes to the machine meanwhile."""
    action: Action = json.loads(request)
    try:
        with sending(to_machine):
            result, buffers = _perform(action)
    except BaseException as error:
        return _failed(describe(error))
    return _encoded(Answer(result=result, failures=[]), buffers)


def interrupted(message: str) -> list[bytes]:
    """The answer for an action that was cut off from outside, and so is still on the stack."""
    return _failed([Failure(message=message, frames=frames_of(walk_stack(sys._getframe())))])


def _failed(failures: list[Failure]) -> list[bytes]:
    return _encoded(Answer(result=None, failures=list(map(_state.reported, failures))))


def _perform(action: Action) -> tuple[Any, list[Buffer]]:
    if action["kind"] == "open":
        _state.open(action)
        return True, []
    if action["kind"] == "cell":
        return _state.run_cell(action["cell"]), []
    if action["kind"] == "draw":
        return draw(action, _state)
    handler = import_module(f"{__package__}.authoring.{action['kind']}")
    return handler.answer(action, _state), []


def _encoded(answer: Answer, buffers: Iterable[Buffer] = ()) -> list[bytes]:
    text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
    return [text.encode(errors="replace"), *map(bytes, buffers)]
