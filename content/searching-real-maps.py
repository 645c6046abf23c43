"""The demo of "Searching real maps"."""

from functools import lru_cache

from mapmaking import MAKERS

from graphsearch import SQRT2, Grid, GridError, astar, dijkstra, jump_point_search
from stepthrough import (
    Annotated,
    Button,
    Choice,
    File,
    InputError,
    Legend,
    Raster,
    Steps,
    demo,
    display,
    row,
)

MAX_SIDE = 1024
SEARCHES = {"Dijkstra": dijkstra, "A*": astar, "Jump points": jump_point_search}
KIND = Choice({name: name.title() for name in MAKERS}, label="Map", also={"file": "Your file"})
UPLOAD = File("Open a .map file", accept=".map", max_bytes=5_000_000, sets={"kind": "file"})


def expansions(results):
    return [f"{found.expanded:,}" for found in results]


@lru_cache(maxsize=1)
def load(kind, size, seed, upload):
    if kind != "file":
        return Grid.from_mask(MAKERS[kind](size, seed), size, SQRT2)
    try:
        return Grid.from_movingai(upload, max_side=MAX_SIDE)
    except GridError as error:
        raise InputError("upload", f"That map cannot be used: {error}.") from None


def open_cell(grid, mask, place):
    """The open cell nearest to a place, which is given as shares of the width and the height."""
    across, down = (min(max(share, 0), 0.9999) for share in place)
    x, y = int(across * grid.columns), int(down * grid.rows)
    candidates = []
    for r in range(grid.rows):
        line = mask[r * grid.columns : (r + 1) * grid.columns]
        for c in (line.rfind(1, 0, x + 1), line.find(1, x)):
            if c >= 0:
                candidates.append(((r - y) ** 2 + (c - x) ** 2, r, c))
    if not candidates:
        raise InputError("upload", "That map has no open cell.")
    return min(candidates)[1:]


@demo
def real_maps(
    kind: Annotated[str, KIND] = "caves",
    size: Annotated[int, Choice(96, 256, 512)] = 96,
    seed: Annotated[int, Button("New map")] = 0,
    upload: Annotated[str, UPLOAD] = "",
    start=(0.12, 0.12),
    goal=(0.88, 0.88),
):
    grid = load(kind, size, seed, upload)
    mask = grid.mask()
    ends = {"start": open_cell(grid, mask, start), "goal": open_cell(grid, mask, goal)}
    unit = max(grid.columns, grid.rows) / 330  # One pixel of the screen, in cells.
    panels = []
    with row():
        for name, search in SEARCHES.items():
            found = search(grid, *ends.values(), trace=True)
            view = Raster(grid.columns, grid.rows, mask, ("wall", "ground"), size=330, title=name)
            trace = found.trace
            view.paint(trace.discovered, "open", after=trace.discovered_at)
            tone = "violet" if search is jump_point_search else "closed"
            view.paint(trace.expanded, tone, after=range(1, found.expanded + 1))
            path = view.line(tone="path", stroke=3 * unit)
            for end, (r, c) in ends.items():
                handle = view.group(c + 0.5, r + 0.5, key=end, label=end.title(), grab=True)
                handle.circle(0, 0, 28 * unit, opacity=0)
                handle.circle(0, 0, 10 * unit, tone="ink", solid=True, stroke=0)
                handle.text(0, 0, end[0].upper(), 13 * unit, solid=True)
            panels.append((name, found, view, path))
    Legend(open="Open", closed="Closed", violet="■ Jump point", wall="Wall", lines={"path": "Path"})
    yield f"A map of {grid.columns} × {grid.rows} cells, of which {mask.count(1):,} are open."

    step, running = 0, list(SEARCHES)
    for finish in sorted({found.expanded for _, found, _, _ in panels}):
        yield Steps(
            finish - step - 1, f"Expansion {{step}}. Still searching: {', '.join(running)}."
        )
        for name, found, view, path in panels:
            if found.expanded == finish:
                view.title = f"{name}: {finish:,}"
                path.redraw(*corners(found.path))
                running.remove(name)
                sentence = f"{name}: finished after {finish:,} expansions."
        step = finish
        yield sentence if running else verdict(panels)
    return [found for _, found, _, _ in panels]


def corners(path):
    """The centres of the cells at which a path begins, turns and ends."""
    for at, (r, c) in enumerate(path):
        before, after = path[max(at - 1, 0)], path[min(at + 1, len(path) - 1)]
        if at == 0 or (r - before[0], c - before[1]) != (after[0] - r, after[1] - c):
            yield c + 0.5, r + 0.5


def verdict(panels):
    work = ", ".join(f"{name} {found.expanded:,}" for name, found, _, _ in panels)
    costs = {display(found.cost) for _, found, _, _ in panels if found.path}
    answer = f"The path costs {' or '.join(costs)}" if costs else "No path joins S and G"
    return f"{answer}. Expansions: {work}."


@real_maps.on_drag
def move(drag, kind, size, seed, upload):
    if drag.key in ("start", "goal"):
        grid = load(kind, size, seed, upload)
        return {drag.key: (round(drag.x / grid.columns, 4), round(drag.y / grid.rows, 4))}
    return None
