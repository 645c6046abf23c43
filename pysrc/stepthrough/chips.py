"""A queue, a stack or a priority queue, drawn as a row of chips."""

from typing import Any

from .marks import Mark, display, encode_key
from .scene import Panel, escape
from .tones import TONES


class Queue(Panel):
    """Chips in the order of removal: by `priority`, and first in among equals."""

    def __init__(self, title: str = "Queue") -> None:
        super().__init__("ol", "queue", title)
        self._body.attributes.update({"tabindex": "0", "aria-label": title or "Queue"})
        self._priorities: list[Any] = []

    def add(
        self,
        label: object,
        priority: Any = 0,
        *,
        tone: str = "open",
        key: Any = None,
        **facts: object,
    ) -> Mark:
        """Add a chip. Each of `facts` is shown by name, in that tone if there is one."""
        link: dict[str, str | None] = {} if key is None else {"data-key": encode_key(key)}
        chip = Mark(self._body, "li", "chip", tone, link)
        inner = f"<b>{escape(display(label))}</b>"
        for name, value in facts.items():
            look = f' class="t-{name}"' if name in TONES else ""
            inner += f"<span{look}>{escape(f'{name} {display(value)}')}</span>"
        chip._element.inner = inner
        self._priorities.append(priority)
        return chip

    def remove(self, chip: Mark) -> None:
        chip.visible = False

    def _finish(self, *, still: bool) -> None:
        # A chip keeps its priority for life, so one order serves every step.
        chips = self._body.children
        order = sorted(range(len(chips)), key=self._priorities.__getitem__)
        self._body.children = [chips[index] for index in order]
