"""A Matplotlib figure, or anything else that Jupyter would show richly, as a panel."""

import sys

from ..core.rich import is_plot, rich_markup
from ..core.scene import Element, Panel


class Figure(Panel):
    """Shows `value` as it is now. `label` describes it to a screen reader."""

    def __init__(self, value: object = None, *, title: str = "", label: str = "") -> None:
        super().__init__("div", "figure", title)
        self._label = label
        self._shown: Element | None = None
        if value is not None:
            self.show(value)

    def show(self, value: object) -> None:
        """Show `value`, as it is now, from this step on."""
        markup = rich_markup(value, self._label)
        if markup is None:
            kind = type(value).__name__
            raise TypeError(f"A Figure shows a Matplotlib figure or a _repr_html_, not a {kind}")
        if self._shown:
            self._shown.set("hidden", "")
        self._shown = self._body.add("div", {})
        self._shown.inner = markup
        if is_plot(value) and (pyplot := sys.modules.get("matplotlib.pyplot")):
            pyplot.close(value)  # It can still be drawn on, but a cell will not show it again.
