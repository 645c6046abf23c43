"""The demos of "A* Search" that follow the reader's own code."""

import math

from graphsearch import Grid, Search, dijkstra, distances, manhattan
from stepthrough import Annotated, Cell, Legend, Program, Readout, column, demo, display, row
from stepthrough.search import GridView, edit_terrain

SLOWER = {"terrain": "99911 11931 19111 11131", "goal": (0, 4)}
TOLERANCE = 1e-9


def excess(found, cheapest):
    return f"{found.cost / cheapest.cost - 1:.0%}"


@demo
def line_by_line(
    code: Annotated[Program, Cell()],
    terrain="1111311 1139311 1139111 1113111",
    start=(2, 1),
    goal=(1, 6),
):
    grid = Grid.parse(terrain)
    view = GridView(grid, start, goal)
    Legend(open="In frontier", closed="Closed", current="v", f="g + h", lines={"path": "Path"})
    variables = Readout(code=True)

    def h(cell):
        return manhattan(cell, goal)

    answer, moments = code.trace(code["astar"], start, goal, grid.neighbours, h)
    parents = {}
    for moment in moments:
        names = moment.variables
        for name, value in names.items():
            if not callable(value) and name not in ("start", "goal", "order", "_"):
                variables[name] = summary(value)
        g = names.get("g", {})
        # An entry counts while its f is still its cell's best.
        waiting = {
            cell
            for f, *_, cell in names.get("frontier", ())
            if f <= g.get(cell, math.inf) + h(cell)
        }
        for cell, cost in g.items():
            expanded = cell not in waiting and cell != names.get("n")
            view.paint(
                cell, "current" if cell == names.get("v") else "closed" if expanded else "open"
            )
            view.score(cell, cost, cost + h(cell))
        for cell, parent in names.get("came_from", {}).items():
            if parents.get(cell) != parent:
                parents[cell] = parent
                view.link(cell, parent)
        code.mark(moment.line)
        yield f"Line {moment.line}: {moment.text}"
    code.mark(None)
    cost, path = answer
    view.path(path)
    cheapest = dijkstra(grid, start, goal).cost
    verdict = "That is the cheapest." if cost == cheapest else f"The cheapest costs {cheapest}."
    yield f"astar returns a path of cost {display(cost)}. {verdict}"


def summary(value):
    """A value short enough for one line. A dict shows its newest items, and a heap its top."""
    if isinstance(value, dict) and len(value) > 2:
        return "{…, " + repr(dict(list(value.items())[-2:]))[1:]
    if isinstance(value, list) and len(value) > 2:
        return repr(value[:2])[:-1] + ", …]"
    return repr(value)


@demo
def your_heuristic(
    code: Annotated[Program, Cell()],
    terrain="111111111111 111113311111 11111#931111 11111#931111 11111#311111 111111111111",
    start=(3, 1),
    goal=(2, 10),
):
    grid = Grid.parse(terrain)
    truth = distances(grid, goal, reverse=True)
    cells = [(r, c) for r in range(grid.rows) for c in range(grid.columns) if grid.cost((r, c))]
    h = {cell: code["h"](cell, goal) for cell in cells}
    for cell, estimate in h.items():
        if not isinstance(estimate, int | float) or not estimate >= 0:
            raise ValueError(f"h must return a number, 0 or more, but for {cell} gave {estimate!r}")
    too_high = [cell for cell in truth if h[cell] > truth[cell] + TOLERANCE]
    too_steep = [
        cell
        for cell in cells
        if any(h[cell] > cost + h[other] + TOLERANCE for other, cost in grid.neighbours(cell))
        or (cell == goal and h[cell] > TOLERANCE)
    ]

    with row():
        view = GridView(grid, start, goal)
        with column(narrow=True):
            verdicts = Readout(title="On this grid, your h is")
            counts = Readout("Visited", "Dijkstra", "Cost", "Cheapest")
            Legend(
                open="Open",
                closed="Closed",
                f="g + h",
                lines={"path": "Path", "good": "Cheapest"},
            )
            Legend(bad="▲ h is above the true cost", violet="■ h drops by more than a move costs")
    for name, faults in (("Admissible", too_high), ("Consistent", too_steep)):
        verdicts[name] = f"No, at {len(faults)}" if faults else "Yes"
        verdicts.paint(name, "bad" if faults else "good")
    for x, y in map(view.centre, too_high):
        view.polygon((x + 12, y - 13), (x + 24, y - 13), (x + 18, y - 24), tone="bad", solid=True)
    for x, y in map(view.centre, too_steep):
        view.rect(x + 15, y + 15, 8, 8, tone="violet", solid=True)
    best = dijkstra(grid, start, goal)
    counts["Dijkstra"], counts["Cheapest"] = best.expanded, best.cost

    search = Search(grid, start, goal, heuristic=h.__getitem__)
    view.paint(start, "open")
    yield "The queue holds only the start."
    for visited, expansion in enumerate(search, 1):
        view.show(expansion)
        counts["Visited"] = visited
        if not search.done:
            total = f"{display(expansion.g)} + {display(expansion.h)} = {display(expansion.f)}"
            yield f"Remove {expansion.vertex}: its f = {total} is the smallest."
    found = search.result()
    view.path(found.path)
    counts["Cost"] = found.cost
    if found.cost > best.cost:
        view.path(best.path, cheapest=True)
        counts.paint("Cost", "bad")
    admissible = f"overestimates at {len(too_high)} of the cells" if too_high else "is admissible"
    consistent = "is not consistent" if too_steep else "is consistent"
    yield (
        f"This h {admissible} and {consistent}. A* pays {display(found.cost)} in {found.expanded} "
        f"expansions; Dijkstra pays {display(best.cost)} in {best.expanded}."
    )


for editable in (line_by_line, your_heuristic):
    editable.on_click(edit_terrain)
    editable.on_drag(edit_terrain)
