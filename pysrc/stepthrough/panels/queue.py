"""A queue, a stack or a priority queue, drawn as a row of chips."""

from typing import Any

from ..catalogue import say
from ..core.marks import Mark, display, encode_key
from ..core.scene import TEXT, Panel, escape
from ..core.tones import TONES


class Queue(Panel):
    """Chips in the order of removal: by `priority`, and first in among equals."""

    def __init__(self, title: str = say("queue.title")) -> None:
        super().__init__("ol", "queue", title)
        self._body.attributes.update({"tabindex": "0", "aria-label": title or say("queue.title")})
        self._priorities: list[Any] = []
        self._empty = self._body.add("li", {"class": "empty", TEXT: say("queue.empty")})
        self._length = 0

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
            inner += _opening(name) + (str(value) if type(value) is int else escape(display(value)))
            inner += "</span>"
        chip._element.inner = inner
        self._priorities.append(priority)
        self._count(1)
        return chip

    def remove(self, chip: Mark) -> None:
        self._count(-chip.visible)
        chip.visible = False

    def _count(self, change: int) -> None:
        self._length += change
        self._empty.set("hidden", "" if self._length else None)

    def _finish(self, *, still: bool) -> None:
        # A chip keeps its priority for life, so one order serves every step.
        _, *chips = self._body.children
        order = sorted(range(len(chips)), key=self._priorities.__getitem__)
        self._body.children = [self._empty, *(chips[index] for index in order)]


def _opening(fact: str) -> str:
    return f'<span class="t-{fact}">{fact} ' if fact in TONES else f"<span>{escape(fact)} "
