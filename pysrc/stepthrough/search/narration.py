"""Following one search: its queue, its pseudocode and a sentence for each expansion."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from graphsearch import Expansion, Found, Search

from ..core.marks import Mark, display
from ..panels.code import Code
from ..panels.queue import Queue
from .view import SearchView

PSEUDOCODE = """
put the start in the queue
while the queue is not empty:
  v = remove the smallest f = g + h
  if v is the goal: return its route
  for each neighbour n of v:
    if going through v lowers g(n):
      update g(n) and queue n
report that there is no path
"""
STOPPING_EARLY = PSEUDOCODE.replace(
    "if v is the goal: return its route", "(v is not tested)"
).replace("update g(n) and queue n", "update, queue; if goal: return")
BEGIN, REMOVE, ARRIVE, SCAN, COMPARE, UPDATE, FAIL = 1, 3, 4, 5, 6, 7, 8


def listed(items: Sequence[str]) -> str:
    if len(items) > 4:
        items = [*items[:3], f"{len(items) - 3} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def follow(
    search: Search[Any],
    view: SearchView,
    queue: Queue,
    code: Code,
    *,
    by_h: bool,
    name: Callable[[Any], str] = str,
) -> Iterator[tuple[Expansion[Any] | None, str]]:
    """Draw the start and then each expansion, yielding it with its sentence."""
    waiting: dict[Any, tuple[float, float, Mark]] = {}

    def enqueue(vertex: Any, g: float, h: float, f: float) -> None:
        if vertex in waiting:
            queue.remove(waiting[vertex][2])
        chip = queue.add(name(vertex), (f, h if by_h else 0), key=vertex, g=g, h=h, f=f)
        waiting[vertex] = f, h, chip

    (start,) = search.frontier()
    enqueue(*start)
    view.paint(start.vertex, "open")
    view.score(start.vertex, start.g, start.f)
    code.mark(BEGIN)
    yield None, f"The queue holds only the start, {name(start.vertex)}, with g = 0."
    for expansion in search:
        queue.remove(waiting.pop(expansion.vertex)[2])
        tied = [h for f, h, _ in waiting.values() if f == expansion.f]
        if not waiting:
            why = "is the only entry"
        elif not tied:
            why = "is the smallest"
        else:
            rule = "it came first"
            if by_h and max(tied) > expansion.h:
                rule = "it has the smallest h"
                rule += " and is the oldest such" if min(tied) == expansion.h else ""
            why = f"ties with {plural(len(tied), 'other')}, but {rule}"
        again = " again" if expansion.reopened else ""
        sum_ = f"{display(expansion.g)} + {display(expansion.h)} = {display(expansion.f)}"
        outcome = _outcome(expansion, waiting, name)
        for reached in expansion.improved:
            enqueue(reached.vertex, reached.g, reached.h, reached.f)
        view.show(expansion)
        code.mark(REMOVE, *([UPDATE] if expansion.improved else [SCAN, COMPARE]))
        yield expansion, f"Remove {name(expansion.vertex)}{again}: f = {sum_} {why}. {outcome}"


def _outcome(expansion: Expansion[Any], waiting: dict[Any, Any], name: Callable[[Any], str]) -> str:
    opened = [name(reached.vertex) for reached in expansion.improved if reached.old_g == math.inf]
    deeds = [f"opens {listed(opened)}"] if opened else []
    for reached in expansion.improved:
        if reached.old_g < math.inf:
            verb = "lowers g of" if reached.vertex in waiting else "reopens"
            change = f"from {display(reached.old_g)} to {display(reached.g)}"
            joint = "" if reached.vertex in waiting else ", lowering g"
            deeds.append(f"{verb} {name(reached.vertex)}{joint} {change}")
    return f"It {listed(deeds)}." if deeds else "It improves no neighbour."


def conclude(
    view: SearchView, code: Code, found: Found[Any], dijkstra: Found[Any], *, guided: bool
) -> str:
    """Draw the result, and word it against Dijkstra's on the same problem."""
    work = plural(found.expanded, "expansion")
    if not found.path:
        view.settle()
        code.mark(FAIL)
        return f"No path: the queue is empty after {work}, so the goal cannot be reached."
    code.mark(ARRIVE)
    view.path(found.path)
    spared = dijkstra.expanded - found.expanded
    versus = f"{abs(spared)} {'fewer' if spared > 0 else 'more'} than" if spared else "the same as"
    sentence = f"The path costs {display(found.cost)} and took {work}"
    sentence += f", {versus} Dijkstra." if guided else "."
    if not math.isclose(found.cost, dijkstra.cost):
        view.path(dijkstra.path, cheapest=True)
        excess = f", so this is {found.cost / dijkstra.cost - 1:.0%} more" if dijkstra.cost else ""
        sentence += f" But the cheapest costs {display(dijkstra.cost)}{excess}."
    return sentence
