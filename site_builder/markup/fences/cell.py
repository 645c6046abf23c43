"""`python live [NAME]`: code that runs in the build, and again in the page."""

from difflib import get_close_matches
from typing import ClassVar

import msgspec

from stepthrough.kernel.protocol import CellCode, RunCell, Shown

from ..highlight import highlight_lines
from ..live import Live, Manner, Question, Reply, Surroundings
from ..tree import Figure, Node
from .fence import Fence


class Cell(Live):
    source: str

    PLURAL: ClassVar[str] = "cells"
    LIMIT: ClassVar[int] = 200

    def default_id(self, count: int) -> str:
        return f"cell-{count}"

    def as_cell(self) -> CellCode:
        return CellCode(id=self.id, source=self.source)

    def questions(self, around: Surroundings) -> list[Question]:
        action = RunCell(kind="cell", cell=self.as_cell())
        return [Question(action, Shown, self.line, self.cells_above, Manner.LASTING, in_page=True)]

    def filling(self, around: Surroundings, replies: list[Reply]) -> Node:
        (reply,) = replies
        context = {
            "source": self.source,
            "lines": highlight_lines(self.source, "python"),
            "shown": {**reply.result, "printed": reply.printed},
        }
        return Figure(self.id, "cell.html", msgspec.json.encode(context), is_live=True)


def read(fence: Fence) -> Cell | None:
    match fence.words:
        case ["python", "live", _, _, *_]:
            raise fence.mistake(
                "A live fence takes at most one name.", "Write ```python live NAME."
            )
        case ["python", "live", *names]:
            source = fence.source.removesuffix("\n")  # An editor would show it as one more line.
            return Cell(source, line=fence.line, chosen=(names[0], fence.line) if names else None)
        case [first, second, *_] if second.lower() == "live":
            if get_close_matches(first.lower(), ["python", "py"]):
                raise fence.misspelt("python live")
    return None
