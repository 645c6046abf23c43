"""The calls that are under way, each with the variables that have no picture."""

from collections.abc import Collection
from typing import Any

from ...catalogue import counted, say
from ...core.scene import TEXT, Element, Panel
from ..events import Call
from ..survey import Filter, Survey
from ..values import ATOMS, Thing
from ..wording import text_of

INNER_CALLS = 4
MAX_VARIABLES = 24
LINE_HEIGHT, LINE_LETTERS = 27, 62


class _Row:
    def __init__(self, element: Element) -> None:
        self.element, self.name = element, element.add("b", {})
        self.call: Call | None = None
        self.chips: list[Element] = []
        self.shown: list[tuple[str, Any]] = []
        self.lines = 1
        self.names: list[str] = []  # Of the variables to show,
        self.known = 0  # and how many the call had when those were chosen.
        self.has_things = False


class Calls(Panel):
    """The latest call is on top."""

    def __init__(self, wanted: Filter) -> None:
        super().__init__("ol", "calls")
        self._body.attributes.update({"data-shape": "stack", "tabindex": "0"})
        self._wanted = wanted
        self._rows: list[_Row] = []
        self._lit: list[Element] = []
        self._survey: Survey | None = None
        self._current: Call | None = None
        self.height = 0

    def show(
        self, current: Call, survey: Survey, changed: dict[Call, list[str]], has_mutated: bool
    ) -> None:
        """`changed` holds the variables that this step has assigned."""
        for chip in self._lit:
            chip.set("class", None)
        self._lit = []
        if current is not self._current:
            self._arrange(current)
        is_new = survey is not self._survey
        self._current, self._survey = current, survey
        for row in self._rows:
            if not (call := row.call):
                continue
            if is_new or len(call.variables) != row.known:
                row.known = len(call.variables)
                row.names = [
                    name
                    for name, value in call.variables.items()
                    if self._wanted.shows(name, value) and not _is_drawn(name, value, call, survey)
                ]
            elif call not in changed and not (has_mutated and row.has_things):
                continue
            self._fill(row, call, changed.get(call, ()))
        self.height = LINE_HEIGHT * sum(row.lines for row in self._rows)

    def _arrange(self, current: Call) -> None:
        calls = [current]
        while calls[-1].caller:
            calls.append(calls[-1].caller)
        calls.reverse()
        skipped = len(calls) - 1 - INNER_CALLS
        shown: list[Call | None] = (
            [calls[0], None, *calls[-INNER_CALLS:]] if skipped > 1 else [*calls]
        )
        while len(self._rows) < len(shown):
            self._rows.append(_Row(self._body.add("li", {})))
            self._body.children.insert(0, self._body.children.pop())
        for at, row in enumerate(self._rows):
            row.call, row.lines = shown[at] if at < len(shown) else None, at < len(shown)
            row.element.set("hidden", None if at < len(shown) else "")
            if row.call:
                row.name.set(TEXT, row.call.name or say("trace.top"))
            elif at < len(shown):
                row.name.set(TEXT, counted("trace.more_calls", skipped))
                self._set_chips(row, [])
        names = ", ".join(call.name or say("trace.top") if call else "…" for call in shown)
        self._body.set("aria-label", say("trace.stack", names=names))

    def _fill(self, row: _Row, call: Call, changed: Collection[str]) -> None:
        variables = [(name, call.variables[name]) for name in row.names if name in call.variables]
        self._set_chips(row, variables[:MAX_VARIABLES])
        for chip, (name, _) in zip(row.chips, row.shown, strict=False):
            if name in changed:
                chip.set("class", "t-current")
                self._lit.append(chip)

    def _set_chips(self, row: _Row, variables: list[tuple[str, Any]]) -> None:
        letters = len(row.name.attributes[TEXT] or "")
        for at, (name, value) in enumerate(variables):
            if at == len(row.chips):
                row.chips.append(row.element.add("span", {}))
            chip = row.chips[at]
            is_same = at < len(row.shown) and row.shown[at][0] == name and row.shown[at][1] is value
            if not (is_same and type(value) in ATOMS):
                chip.set(TEXT, f"{name} = {text_of(value, 36)}")
                chip.set("hidden", None)
            letters += len(chip.attributes[TEXT] or "") + 3
        for chip in row.chips[len(variables) : len(row.shown)]:
            chip.set("hidden", "")
        row.has_things = not ATOMS.issuperset([type(value) for _, value in variables])
        row.shown, row.lines = variables, 1 + letters // LINE_LETTERS


def _is_drawn(name: str, value: Any, call: Call, survey: Survey) -> bool:
    if type(value) is not Thing:
        return id(value) in survey.found and name in survey.found[id(value)].names
    is_label = not call.depth and any(name in kin.pointers for kin in survey.kin.values())
    found = survey.found.get(id(value))
    return is_label or bool(found and (value.kind == "object" or name in found.names))
