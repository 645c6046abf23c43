"""Values for the prose."""

import random
from contextvars import Context
from typing import Any

from ...core.inputs import InputError
from ...core.marks import display
from ..drawing import inputs_of
from ..loader import find_demo
from ..protocol import Evaluate, Setup
from ..state import State
from .choices import choices


def answer(action: Evaluate, state: State) -> str:
    figures = action["figures"]

    def result_of(figure: str, /, **changes: Any) -> Any:
        """What a figure's demo returns, with some inputs changed."""
        if figure not in figures:
            offer = choices(figure, list(figures), "demo ids")
            raise InputError("", f"There is no demo {figure}. {offer}")
        setup, numbers = figures[figure], random.getstate()
        try:
            if state.cells == max(setup["programs"].values(), key=len, default=[]):
                return _result(setup, changes, state.article, state)
            # The figure was drawn without the cells that have run here, so it must not feel them.
            return Context().run(lambda: _result(setup, changes, state.load_article(), state))
        finally:
            random.setstate(numbers)

    code = compile(action["expression"].strip(), "<value>", "eval")
    value = eval(code, {"result_of": result_of, **state.names})
    return "None" if value is None else display(value)


def _result(setup: Setup, changes: dict[str, Any], article: dict[str, Any], state: State) -> Any:
    demo = find_demo(setup["demo"], article)
    return demo._run(inputs_of(setup, state) | changes, still=False).result
