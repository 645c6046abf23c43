"""A node's fields beyond its label and its links: one as its tone, and others beside it."""

from collections.abc import Iterable
from typing import Any

from ...catalogue import say
from ...panels.diagram import Diagram
from ..census import Census
from ..families import Family
from ..values import Thing, is_a
from ..wording import in_note

COLOURS = {"red": "red", "black": "wall", "gray": "muted", "grey": "muted", "white": "plain"}


class Extras:
    def __init__(self, family: Family, census: Census, panel: Diagram) -> None:
        self._family, self._panel = family, panel
        sort = census.sorts.get(next(iter(family.members)))
        values = {name: list(census.held[sort, name]) for name in family.extras}
        flags = [name for name in values if all(type(each) is bool for each in values[name])]
        colours = [n for n in values if all(str(v).lower() in COLOURS for v in values[n][:6])]
        self._toned = next(iter(colours + flags), None)
        self._noted = [name for name in values if name not in colours + flags]
        self._shown: dict[Thing, tuple[str, str]] = {}
        # A red-black tree often keeps its colour as a flag.
        self._is_red = any(word in str(self._toned).lower() for word in ("colo", "red"))
        self.legend = ""
        if self._noted:
            self.legend += say("trace.beside", names=", ".join(map(str, self._noted)))
        if self._toned in flags and not self._is_red:
            self.legend += say("trace.shaded", name=self._toned)

    def draw(self, nodes: Iterable[Thing]) -> None:
        for node in nodes if self._family.extras or not self._family.forward else ():
            values = [node.get(name) for name in self._noted]
            note = " ".join(in_note(value) for value in values if value is not None)
            tone = self._tone(node)
            if self._shown.get(node, ("", "plain")) != (note, tone):
                self._shown[node] = note, tone
                self._panel.note(node, note, "muted")
                self._panel.paint([node], tone)

    def _tone(self, node: Thing) -> str:
        if node.kind == "dict" and not self._family.forward:  # Any other entry ends a word.
            return "plain" if all(is_a(item, "dict") for item in node.items) else "green"
        value: Any = node.get(self._toned)
        if type(value) is bool:
            return ("red" if value else "wall") if self._is_red else "green" if value else "plain"
        return COLOURS.get(str(value).lower(), "plain")
