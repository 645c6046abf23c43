"""Editing a grid's terrain, start and goal by clicks and drags."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from graphsearch import Cell

from ..core.gestures import Click, Drag
from .grid_view import GridView


def edit_terrain(
    drag: Click | Drag, terrain: str, start: Cell, goal: Cell, brush: str = "cost"
) -> dict[str, Any]:
    """A click and drag handler for any demo that has these inputs and draws a GridView."""
    rows = [list(line) for line in terrain.split()]
    height, width = len(rows), len(rows[0])
    ends = {(r % height, c % width): name for name, (r, c) in (("goal", goal), ("start", start))}
    cells = [(r, c) for r, c in _cells_along(drag) if 0 <= r < height and 0 <= c < width]
    if not cells:
        return {}
    if cells[0] in ends:
        landing = [(r, c) for r, c in cells if rows[r][c] != "#"][-1]
        return {} if landing == cells[0] else {ends[cells[0]]: landing}
    # The first cell decides the paint, so a drag lays one kind of ground.
    first = rows[cells[0][0]][cells[0][1]]
    if brush == "wall":
        paint = "1" if first == "#" else "#"
    else:
        paint = "3" if first in ".12" else "9" if first in "345678" else "1"
    for r, c in cells:
        if (r, c) not in ends:
            rows[r][c] = paint
    return {"terrain": "\n".join(map("".join, rows))}


def _cells_along(drag: Click | Drag) -> Iterator[Cell]:
    """Every cell under a drag, with no gaps where the pointer moved fast."""
    yield GridView.cell_at(*drag.path[0])
    for (x0, y0), (x1, y1) in pairwise(drag.path):
        samples = math.ceil(math.dist((x0, y0), (x1, y1)) / 12)
        for sample in range(1, samples + 1):
            share = sample / samples
            yield GridView.cell_at(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
