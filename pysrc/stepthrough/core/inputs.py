"""A demo's inputs. They cross to the browser as JSON and into links as text."""

import inspect
import json
import math
from collections.abc import Callable
from typing import Any

from ..catalogue import say
from .controls import Cell, Choice, Control
from .marks import builtin

# These options of a demo fence describe the figure, so no input can take their names.
RESERVED = ("id", "caption", "controls")


class InputError(ValueError):
    """An input that the demo cannot use. The message is shown as it is, with no traceback."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def to_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def restore(value: Any, model: Any = None) -> Any:
    """A fresh copy in which sequences are lists where `model` has lists, and tuples elsewhere."""
    value = builtin(value)
    if isinstance(value, dict):
        models = model if isinstance(model, dict) else {}
        spare = next(iter(models.values()), None)
        # JavaScript puts keys that are whole numbers first, so both sides do.
        keys = sorted(value, key=lambda key: int(key) if _is_index(key) else math.inf)
        return {key: restore(value[key], models.get(key, spare)) for key in keys}
    if isinstance(value, list | tuple):
        samples = model if isinstance(model, list | tuple) and model else [None]
        items = [restore(item, samples[min(at, len(samples) - 1)]) for at, item in enumerate(value)]
        return items if isinstance(model, list) else tuple(items)
    # JavaScript cannot tell 2.0 from 2, so the model decides on both sides.
    if type(value) is int and isinstance(model, float):
        return float(value)
    if type(value) is float and not isinstance(model, float) and value.is_integer():
        return int(value)
    return value


def _is_index(key: object) -> bool:
    return isinstance(key, str) and key.isdecimal() and key == str(int(key))


def _kind(value: Any) -> str:
    kinds = (
        (bool, "input.switch"),
        (int | float, "input.number"),
        (str, "input.text"),
        (dict, "input.mapping"),
    )
    return say(next((key for kind, key in kinds if isinstance(value, kind)), "input.list"))


class Input:
    def __init__(self, name: str, default: Any, control: Control | None) -> None:
        self.name, self.default, self.control = name, default, control

    def check(self, value: Any) -> Any:
        """The value as the demo receives it."""
        try:
            if self.control:
                return self.control.check(restore(value, self.default))
            if self.default is not None and (value is None or _kind(value) != _kind(self.default)):
                raise ValueError(_kind(self.default))
        except ValueError as allowed:
            message = say("input.refused", name=self.name, allowed=allowed, value=f"{value!r:.60}")
            raise InputError(self.name, message) from None
        return restore(value, self.default)

    def read(self, text: str) -> Any:
        """The value that a widget or a link spells as `text`."""
        options = self.control.accepted if isinstance(self.control, Choice) else {}
        for option in options:
            if to_text(option) == text:
                return self.check(option)
        try:
            value = text if isinstance(self.default, str) and not options else json.loads(text)
        except ValueError:
            value = text
        return self.check(value)


def inputs_of(function: Callable[..., Any]) -> dict[str, Input]:
    inputs = {}
    for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
        notes = getattr(parameter.annotation, "__metadata__", (parameter.annotation,))
        if any(isinstance(note, type) and issubclass(note, Control) for note in notes):
            raise TypeError(f"The control of {name} needs its brackets, as in Switch()")
        control = next((note for note in notes if isinstance(note, Control)), None)
        if name in RESERVED:
            raise TypeError(f"An input cannot be called {name}: every demo has that option")
        if isinstance(control, Cell):
            inputs[name] = Input(name, None, control)
            continue
        if isinstance(parameter.default, Control):
            raise TypeError(f"A control goes in the annotation: {name}: Annotated[int, ...] = 3")
        if parameter.default is parameter.empty:
            raise TypeError(f"The input {name} needs a default value, as in {name}=3")
        inputs[name] = Input(name, parameter.default, control)
        require_plain(name, inputs[name].check(parameter.default))
    return inputs


def require_plain(name: str, value: Any) -> None:
    """Refuse a value that would reach the browser as something else."""
    try:
        sent = json.dumps(restore(value), allow_nan=False)
        plain = restore(json.loads(sent, parse_int=float)) == restore(value)
    except (TypeError, ValueError):
        plain = False
    if not plain:
        raise InputError(
            name,
            f"{name} must be plain data: text, finite numbers up to 2**53, True, False, None, "
            "and lists, tuples and text-keyed dicts of those",
        )
