"""Running a demo at build time, on the options of its fence, for the page to hold."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..controls import Cell
from ..demos import Demo
from ..inputs import RESERVED, InputError, require_plain, to_text
from ..program import Program
from ..recording import Run
from .article import BUILT_IN_DEMOS, find_demo
from .poster import poster


class Figures(dict[str, Callable[..., Run]]):
    """How to run each of an article's figures again, by id."""

    def result_of(self, figure: str, /, **changes: Any) -> Any:
        """For values in the prose: what a figure's demo returns, with some inputs changed."""
        if figure not in self:
            raise InputError(
                "", f"There is no demo {figure}. {_choices(figure, list(self), 'demo ids')}"
            )
        return self[figure](changes, still=False).result


def bake_demo(
    task: Mapping[str, Any],
    names: dict[str, Any],
    load: Callable[[], dict[str, Any]],
    figures: Figures,
) -> dict[str, Any]:
    demo = _find(task["name"], task["file"], names)
    options = dict(task["options"])
    mistakes: list[InputError] = []

    @contextmanager
    def noting(culprit: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            mistakes.append(InputError(culprit, str(error)))

    shown, inputs, cells = demo.shown, {}, {}
    with noting("controls"):
        shown = _shown(demo, options.pop("controls")[0]) if "controls" in options else shown
    for name in {**options, **demo.inputs}:
        with noting(name):
            if name not in demo.inputs:
                choices = _choices(name, [*demo.inputs, *RESERVED], "options")
                raise InputError(name, f"Unknown option {name}. {choices}")
            entry = demo.inputs[name]
            value, text = options.get(name, (entry.default, None))
            if isinstance(entry.control, Cell):
                cells[name] = _cell(name, text, task)
            else:
                as_typed = text is not None and isinstance(entry.default, str)
                inputs[name] = entry.check(text if as_typed else value)
                require_plain(name, inputs[name])
    if mistakes:
        raise ExceptionGroup("", mistakes)

    def run(changes: Mapping[str, Any], *, still: bool) -> Run:
        fresh = load() if cells else names  # As in the browser.
        programs = {name: Program(code, fresh) for name, code in cells.items()}
        return find_demo(task["name"], fresh)._run({**inputs, **changes, **programs}, still=still)

    figures[task["id"]] = run
    finished = run({}, still=True)
    for link, (step, texts) in task["links"].items():
        with noting(link):
            steps = run(demo._apply({"kind": "link", "texts": texts}, inputs), still=False).steps
            if step and not (step.isdecimal() and int(step) <= steps):
                raise InputError(link, f"The step must be from 0 to {steps}, not {step}")
    if mistakes:
        raise ExceptionGroup("", mistakes)
    script, buffers = finished._encode()
    controls = {name: entry.control for name, entry in demo.inputs.items() if entry.control}
    markup = finished.markup()
    return {
        "markup": markup,
        "wide": '<div class="row ' in markup,
        "sentence": finished.sentence(),
        "longest": max((text for _, text, _ in script["sentences"]), key=len),
        "linked": bool(task["links"]),
        "poster": poster(finished),
        "widgets": [_widget(name, controls[name], inputs[name]) for name in shown],
        "live": bool(
            shown or demo.handlers or cells or any(texts for _, texts in task["links"].values())
        ),
        "player": {
            "name": task["name"],
            "inputs": inputs,
            "cells": cells,
            "replay": demo.replay,
            "gestures": sorted(demo.handlers),
            "unlinked": [name for name, control in controls.items() if not control.in_links],
            "script": script,
            "buffers": [list(buffer) for buffer in buffers],
        },
    }


def _cell(name: str, text: str | None, task: Mapping[str, Any]) -> list[str]:
    if text not in task["cells"]:
        choices = _choices(text or "", task["cell_names"], "named cells")
        raise InputError(name, f"{name} must be the NAME of a `python live NAME` cell. {choices}")
    return list(task["cells"][text])


def _find(name: str, file: str, names: Mapping[str, Any]) -> Demo:
    try:
        return find_demo(name, names)
    except LookupError:
        if callable(names.get(name)):
            raise InputError("", f"{name} is not a demo. Put @demo above its def.") from None
        own = [known for known, value in names.items() if isinstance(value, Demo)]
        choices = _choices(name, list(dict.fromkeys([*own, *BUILT_IN_DEMOS])), "demos")
        raise InputError("", f"No demo {name} is built in, or in {file}. {choices}") from None


def _choices(typed: str, allowed: list[str], kind: str) -> str:
    from difflib import get_close_matches

    guess = "".join(f"Did you mean {name}? " for name in get_close_matches(typed, allowed, n=1))
    return f"{guess}The {kind} are: {', '.join(allowed)}." if allowed else f"There are no {kind}."


def _shown(demo: Demo, names: Any) -> list[str]:
    shown = [str(name) for name in (names if isinstance(names, list) else [names] if names else [])]
    for name in shown:
        if name not in demo.widgets:
            choices = _choices(name, demo.widgets, "controls")
            raise InputError("controls", f"Unknown control {name}. {choices}")
    return list(dict.fromkeys(shown))


def _widget(name: str, control: Any, value: Any) -> dict[str, Any]:
    settings = control.settings(value)
    options = [(to_text(option), label) for option, label in settings.get("options", ())]
    label = control.label or name.replace("_", " ").capitalize()
    basics = {"kind": control.kind, "name": name, "label": label, "value": to_text(value)}
    return {**settings, **basics, "options": options}
