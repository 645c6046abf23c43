"""Running a demo, after a reader's edits."""

from collections.abc import Mapping
from typing import Any

from ..catalogue import say
from ..core.controls import Button
from ..core.gestures import Click, Drag
from ..core.inputs import InputError, restore, to_text
from ..core.recording import Run
from ..core.scene import Buffer
from ..demos import Demo
from .failures import EditError
from .loader import find_demo
from .poster import poster
from .protocol import Draw, Drawing, Pointing, Setup, Still, Typing
from .state import State


def inputs_of(setup: Setup, state: State) -> dict[str, Any]:
    programs = {name: state.program(cells) for name, cells in setup["programs"].items()}
    return setup["inputs"] | programs


def draw(action: Draw, state: State) -> tuple[Drawing | Still | int, list[Buffer]]:
    demo, inputs = find_demo(action["demo"], state.article), inputs_of(action, state)
    changes = []
    for number, edit in enumerate(action["edits"]):
        try:
            changes.append(_changes(demo, edit, inputs))
        except Exception as error:
            raise EditError(number, error) from None
        inputs |= changes[-1]
    run = demo._run(inputs, still=action["form"] == "still")
    if action["form"] == "count":
        return run.steps, []
    if action["form"] == "still":
        return _still(run), []
    script, buffers = run._encode()
    return Drawing(changes=changes, markup=run.markup(), script=script), buffers


def _still(run: Run) -> Still:
    script, buffers = run._encode()
    return Still(
        markup=run.markup(),
        script=script,
        buffers=[list(buffer) for buffer in buffers],
        sentence=run.sentence(),
        poster=poster(run),
        wide=run._scene.has_row,
    )


def _changes(demo: Demo, edit: Typing | Pointing, inputs: Mapping[str, Any]) -> dict[str, Any]:
    if edit["kind"] == "control" or edit["kind"] == "link":
        return _typed(demo, edit, inputs)
    key, picture = restore(edit.get("key")), edit["picture"]
    if edit["kind"] == "drag":
        return demo.handle(Drag(restore(edit["path"]), key, picture), **inputs)
    x, y = edit["path"][0]
    return demo.handle(Click(x, y, key, picture), **inputs)


def _typed(demo: Demo, edit: Typing, inputs: Mapping[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name, text in edit["texts"].items():
        entry = demo._input(name)
        control = entry.control
        if control and not control.in_links and edit["kind"] == "link":
            raise InputError(name, say("input.not_in_links", name=name))
        if control and edit["kind"] == "control":
            changes.update(control.sets)
            if isinstance(control, Button):
                text = to_text(demo._value(name, inputs) + 1)
        changes[name] = entry.read(text)
    return changes
