"""The built-in `grid` demo: A* on terrain that the reader can edit."""

import math
from collections.abc import Generator
from typing import Annotated, Any

from graphsearch import SQRT2, Cell, Found, Grid, GridError, Search, dijkstra

from ..core.controls import Choice, Slider
from ..core.inputs import InputError
from ..core.marks import display
from ..demos import demo
from ..panels.code import Code
from ..panels.legend import Legend
from ..panels.queue import Queue
from ..panels.readout import Readout
from ..panels.rows import column, row
from .grid_view import GridView
from .narration import PSEUDOCODE, conclude, follow
from .terrain import edit_terrain

HEURISTIC = Choice(
    {"none": "None", "manhattan": "Manhattan", "inflated": "Inflated"},
    also={"euclidean": "Euclidean", "octile": "Octile", "chebyshev": "Chebyshev"},
)
TIES = Choice({"smaller-h": "Smaller h", "first-in": "First in"}, label="Ties go to")
DIAGONALS = {"none": None, "sqrt2": SQRT2, "unit": 1}
OPEN_FIELD = "11111111 11133111 11199111 11133111 11111111"


@demo(controls=["heuristic", "factor", "brush"])
def grid(
    terrain: str = OPEN_FIELD,
    start: Cell = (0, 0),
    goal: Cell = (-1, -1),
    heuristic: Annotated[str, HEURISTIC] = "manhattan",
    factor: Annotated[
        float, Slider(1, 5, 0.25, label="Inflation", sets={"heuristic": "inflated"})
    ] = 2,
    brush: Annotated[str, Choice({"cost": "Cost", "wall": "Wall"})] = "cost",
    ties: Annotated[str, TIES] = "smaller-h",
    diagonals: Annotated[
        str, Choice({"none": "None", "sqrt2": "Cost √2", "unit": "Cost 1"})
    ] = "none",
) -> Generator[str, None, Found[Cell]]:
    try:
        space = Grid.parse(terrain, DIAGONALS[diagonals])
    except GridError as error:
        raise InputError("terrain", str(error)) from None
    start, goal = _place("start", start, space), _place("goal", goal, space)
    estimate = {"none": "zero", "inflated": "manhattan"}.get(heuristic, heuristic)
    weight = factor if heuristic == "inflated" else 1
    search = Search(space, start, goal, heuristic=estimate, weight=weight, ties=ties)

    with row():
        view = GridView(space, start, goal)
        with column(narrow=True):
            code = Code(PSEUDOCODE)
            readout = Readout("Visited", "By Dijkstra", "Saving", "Cost", "Cheapest")
            Legend(
                open="Open",
                closed="Closed",
                current="Current",
                f="g + h",
                rough="Costs 3",
                steep="Costs 9",
                wall="Wall",
                lines={"closed": "Route", "path": "Path", "good": "Cheapest"},
            )
    queue = Queue("Queue, next to be removed first")
    for visited, (expansion, sentence) in enumerate(
        follow(search, view, queue, code, by_h=ties == "smaller-h")
    ):
        readout["Visited"] = visited
        if expansion and search.done:
            found, baseline = search.result(), dijkstra(space, start, goal)
            sentence = conclude(view, code, found, baseline, guided=heuristic != "none")
            readout["By Dijkstra"] = baseline.expanded
            readout["Saving"] = f"{1 - found.expanded / baseline.expanded:.0%}"
            readout["Cost"], readout["Cheapest"] = display(found.cost), display(baseline.cost)
            readout.paint("Cost", "ink" if math.isclose(found.cost, baseline.cost) else "bad")
        yield sentence
    return search.result()


def _place(name: str, cell: Any, space: Grid) -> Cell:
    """A cell on open ground. Negative numbers count from the far side, as list indices do."""
    if len(cell) != 2 or any(type(part) is not int for part in cell):
        raise InputError(name, f"{name} must be [row, column], as in [0, 0]")
    if not (-space.rows <= cell[0] < space.rows and -space.columns <= cell[1] < space.columns):
        limits = f"rows run from 0 to {space.rows - 1} and columns from 0 to {space.columns - 1}"
        raise InputError(name, f"{name} {list(cell)} is outside the grid: {limits}")
    placed = cell[0] % space.rows, cell[1] % space.columns
    if space.cost(placed) is None:
        raise InputError(name, f"{name} {list(cell)} is on a wall; it must be on a digit or a dot")
    return placed


grid.on_click(edit_terrain)
grid.on_drag(edit_terrain)
