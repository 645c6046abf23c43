"""What the board asks of every picture."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ...core.scene import Element, Panel
from ...panels.diagram import Diagram
from ..events import Call, Change
from ..indexing import Scope
from ..shapes import Shapes
from ..survey import Found, Survey
from ..values import Thing

READ, CHANGED = "blue", "current"
TITLE_HEIGHT = 24


class Pointer(NamedTuple):
    container: Any
    name: str
    index: Any


class Frame(NamedTuple):
    """What one call has that could point into a picture."""

    call: Call
    pointers: list[Pointer]
    scope: Scope


class View:
    """One panel, which shows different values at different steps."""

    def __init__(self, panel: Panel, described: Element, shape: str, shapes: Shapes) -> None:
        self.panel, self._described, self._shapes = panel, described, shapes
        described.attributes["data-shape"] = shape
        self.found: Found
        self._title_width = 0
        self.changes: list[Change] | None = None  # Since it last drew this value, if it has.

    def draw(self, survey: Survey) -> None:
        raise NotImplementedError

    def shows_any(self, touched: Collection[Thing], survey: Survey) -> bool:
        return type(self.found.value) is Thing and self.found.value in touched

    def mark(self, container: Any, position: int, tone: str) -> None:
        """Highlight that place for this step, if it is in this picture."""

    def point(self, frames: list[Frame]) -> None:
        """Show the pointers of the first frame that has any for this picture."""

    def fullness(self) -> int:
        """Roughly how many things it shows."""
        value = self.found.value
        return 2 + min(24, len(value.items if type(value) is Thing else value))

    def size(self) -> tuple[float, float]:
        """Once the run is over."""
        raise NotImplementedError

    def _describe(self, content: str, aside: str = "") -> None:
        names = ", ".join(self.found.names[:4])
        aside += self.found.scope and f" · {self.found.scope}"
        self.panel.title = names + aside
        self._title_width = max(self._title_width, 8 * len(names + aside))
        self._described.set("aria-label", f"{names}: {content}")


class DiagramView(View):
    panel: Diagram

    def __init__(self, panel: Diagram, shape: str, shapes: Shapes) -> None:
        super().__init__(panel, panel._surface, shape, shapes)
        panel._has_keys = False
        panel._label = shape  # So that it leaves the describing to us.
        self._pointed: dict[str, Any] = {}

    def size(self) -> tuple[float, float]:
        return max(self.panel.width, self._title_width), self.panel.height + TITLE_HEIGHT

    def _point(self, targets: dict[str, Any]) -> None:
        if targets != self._pointed:
            self.panel.point(**dict.fromkeys(self._pointed) | targets)
            self._pointed = targets
