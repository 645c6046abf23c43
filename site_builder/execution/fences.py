"""An article's demo fences and live cells, with their ids and options, before they are run."""

from typing import Any
from urllib.parse import parse_qsl

from msgspec import Struct

from site_builder.article import Reference
from site_builder.markup import CellSlot, DemoSlot, Document, ValueSlot
from site_builder.problems import BuildError, Problem
from site_builder.reading.links import anchor_of
from site_builder.reading.options import Option, read_options

MAX_DEMOS = 200
MAX_CELLS = 200


class DemoFence(Struct):
    slot: DemoSlot
    id: str
    caption: Option | None
    options: dict[str, Option]
    links: dict[str, Reference] = {}  # The phrases in the prose that set its inputs.


class Fences:
    def __init__(self, document: Document, file: str) -> None:
        self.problems: list[Problem] = []
        self.ids = set(document.ids)
        self._file, self._slots = file, document.slots
        self.cells = [slot for slot in self._slots if isinstance(slot, CellSlot)]
        demos = [slot for slot in self._slots if isinstance(slot, DemoSlot)]
        for slots, limit, kind in ((demos, MAX_DEMOS, "demos"), (self.cells, MAX_CELLS, "cells")):
            if len(slots) > limit:
                message = f"An article can hold at most {limit} {kind}."
                raise BuildError(Problem(file, slots[limit].line, message, "Split the article."))
        self.demos = [fence for slot in demos if (fence := self._read(slot))]
        # Chosen ids come first, so that a default never takes one away.
        self.cell_ids = [
            self._claim(cell.name, cell.line) if cell.name else "" for cell in self.cells
        ]
        for fence in self.demos:
            fence.id = fence.id or self._unused(fence.slot.name)
        self.cell_ids = [
            name or self._unused(f"cell-{at}") for at, name in enumerate(self.cell_ids, 1)
        ]

    def tasks(self, own_links: list[Reference], module: str) -> dict[str, Any]:
        """The work for the process that runs the article."""
        by_id = {fence.id: fence for fence in self.demos}
        for link in own_links:
            if (fence := by_id.get(anchor_of(link.fragment))) and {"?", "@"} & set(link.fragment):
                fence.links[link.fragment] = link
        sources = [cell.source for cell in self.cells]
        named = {cell.name: sources[:end] for end, cell in enumerate(self.cells, 1) if cell.name}
        demos = [
            {
                "marker": fence.slot.marker,
                "id": fence.id,
                "name": fence.slot.name,
                "options": {name: (o.value, o.text) for name, o in fence.options.items()},
                "cells": {o.text: named[o.text] for o in fence.options.values() if o.text in named},
                "cell_names": list(named),
                "file": module,
                "links": {link: _step_and_inputs(link) for link in fence.links},
            }
            for fence in self.demos
        ]
        cells, values = [], []
        for slot in self._slots:
            if isinstance(slot, CellSlot):
                cells.append({"marker": slot.marker, "source": slot.source})
            elif isinstance(slot, ValueSlot):
                values.append(
                    {"marker": slot.marker, "source": slot.expression, "cells_above": len(cells)}
                )
        return {"demos": demos, "cells": cells, "values": values}

    def _read(self, slot: DemoSlot) -> DemoFence | None:
        try:
            options = read_options(slot.options, self._file, slot.line + 1)
        except BuildError as error:
            self.problems += error.problems
            return None
        chosen, caption = options.pop("id", None), options.pop("caption", None)
        if caption and caption.text is None:
            self.problems.append(Problem(self._file, caption.line, "Put the caption in quotes."))
        name = self._claim(chosen.text or "", chosen.line) if chosen else ""
        return DemoFence(slot, name, caption, options)

    def _claim(self, name: str, line: int) -> str:
        if not name.replace("-", "").replace("_", "").isalnum():
            message = f"An id is made of letters, digits, - and _, so {name!r} cannot be one."
            self.problems.append(Problem(self._file, line, message))
        elif name in self.ids:
            message = f"A heading, demo or cell on this page already has the id {name}."
            self.problems.append(Problem(self._file, line, message, "Choose another."))
        self.ids.add(name)
        return name

    def _unused(self, stem: str) -> str:
        name, number = stem, 1
        while name in self.ids:
            number += 1
            name = f"{stem}-{number}"
        self.ids.add(name)
        return name


def _step_and_inputs(fragment: str) -> tuple[str, dict[str, str]]:
    place, _, query = fragment.partition("?")
    step = place.partition("@")[2].partition("~")[0]
    return step, dict(parse_qsl(query, keep_blank_values=True))
