"""Running a demo, after a reader's edits."""

import gc
from collections.abc import Mapping
from typing import Any

from ..catalogue import say
from ..core.gestures import Click, Drag
from ..core.inputs import InputError, restore
from ..core.recording import Run
from ..core.scene import Buffer
from ..demos import Demo
from .failures import EditError
from .loader import find_demo
from .poster import poster
from .protocol import Draw, Drawing, Pointing, Setup, Still, Typing
from .state import State

# Nearly all that a drawing makes is kept, so looking for garbage is mostly time lost.
OBJECTS_BEFORE_COLLECTING = 200_000


def inputs_of(setup: Setup, state: State) -> dict[str, Any]:
    programs = {name: state.program(cells) for name, cells in setup["programs"].items()}
    return setup["inputs"] | programs


def draw(action: Draw, state: State) -> tuple[Drawing | Still, list[Buffer]]:
    gc.set_threshold(OBJECTS_BEFORE_COLLECTING)
    demo, inputs = find_demo(action["demo"], state.article), inputs_of(action, state)
    inputs, changes = edited(demo, inputs, action["edits"])
    run = demo._run(inputs, still=action["form"] == "still")
    if action["form"] == "still":
        return _still(run), []
    script, buffers = run._encode()
    return Drawing(changes=changes, markup=run.markup(), script=script), buffers


def edited(
    demo: Demo, inputs: dict[str, Any], edits: list[Typing | Pointing]
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The new inputs, and what each edit did to them."""
    changes = []
    for number, edit in enumerate(edits):
        try:
            changes.append(_changes(demo, edit, inputs))
        except Exception as error:
            raise EditError(number, error) from None
        inputs = inputs | changes[-1]
    return inputs, changes


def _still(run: Run) -> Still:
    script, buffers = run._encode()
    return Still(
        markup=run.markup(),
        script=script,
        buffers=[list(buffer) for buffer in buffers],
        sentence=run.sentence(run._cover),
        poster=poster(run),
        wide=run._scene.has_row,
    )


def _changes(demo: Demo, edit: Typing | Pointing, inputs: Mapping[str, Any]) -> dict[str, Any]:
    if edit["kind"] == "control" or edit["kind"] == "link":
        return _typed(demo, edit, inputs)
    key, picture, path = restore(edit.get("key")), edit["picture"], restore(edit["path"])
    x, y = path[0]
    gesture = Drag(path, key, picture) if edit["kind"] == "drag" else Click(x, y, key, picture)
    if name := edit.get("input"):
        entry = demo._input(name)
        assert entry.control
        edited = entry.control.pointed(entry.check(inputs[name]), gesture)
        return {**entry.control.sets, name: entry.check(edited)}
    return demo.handle(gesture, **inputs)


def _typed(demo: Demo, edit: Typing, inputs: Mapping[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for widget, text in edit["texts"].items():
        name, _, part = widget.partition(".")
        entry = demo._input(name)
        control = entry.control
        if control and not control.in_links and edit["kind"] == "link":
            raise InputError(name, say("input.not_in_links", name=name))
        if control and edit["kind"] == "control":
            changes.update(control.sets)
            if part:
                changes[name] = entry.check(control.operated(entry.check(inputs[name]), part, text))
                continue
        changes[name] = entry.read(text)
    return changes
