"""Named values beside a picture."""

from typing import Any

from ..core.marks import Worded, display
from ..core.scene import TEXT, Panel


class Readout(Panel):
    """Named values, as in `readout["Swaps"] += 1`. With no `names`, any can be added as you go."""

    def __init__(self, *names: str, title: str = "", code: bool = False) -> None:
        super().__init__("dl", "readout variables" if code else "readout", title)
        self._marks: dict[str, Worded] = {}
        self._values: dict[str, Any] = {}
        self._names = names
        for name in names:
            self[name] = None

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: object) -> None:
        if name not in self._marks:
            if self._names and name not in self._names:
                raise ValueError(f"This readout has {', '.join(self._names)}, but no {name}")
            pair = self._body.add("div", {})
            pair.add("dt", {TEXT: name})
            self._marks[name] = Worded(pair, "dd", "value", "ink", {})
        self._values[name] = value
        self._marks[name].text = display(value)

    def paint(self, name: str, tone: str) -> None:
        self._marks[name].tone = tone
