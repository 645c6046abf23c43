"""Chains and trees of the program's own objects."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from ...panels.chain import Chain
from ...panels.tree import Tree
from ..families import Family, Out
from ..shapes import Shapes
from ..survey import Kin, Survey
from ..values import Thing, is_a
from ..wording import GAP, in_cell
from .extras import Extras
from .view import CHANGED, DiagramView, Frame

TREE_LIMIT = 40
MAX_KEYS = 7  # In one node.


class Members:
    """The nodes of a family that can be reached at a step."""

    def __init__(self, family: Family, kin: Kin) -> None:
        self.links: dict[Thing, list[Out]] = {}
        waiting = [root for root in kin.roots if root is not family.nil and family.is_node(root)]
        for node in waiting:
            if node not in self.links:
                outs = self.links[node] = family.links(node)
                ends = [out.node for out in outs] + [node.get(family.back)]
                waiting += [end for end in ends if type(end) is Thing and end is not family.nil]
        if family.is_upward:
            self._turn_over([node for node in family.members if node in self.links])

    def _turn_over(self, nodes: list[Thing]) -> None:
        """From each node's parent to each node's children."""
        upward, self.links = self.links, {node: [] for node in nodes}
        for node in nodes:
            for out in upward[node]:
                if out.node is not node and out.node in self.links:
                    self.links[out.node].append(out._replace(node=node))


def node_text(family: Family, node: Any) -> str:
    if type(node) is not Thing:
        return in_cell(node)
    if node.kind == "list":
        return in_cell(node.items[0]) if node.items else ""
    for label in family.labels:
        if label in node.keys:
            value = node.get(label)
            if is_a(value, "list"):
                return " ".join(map(in_cell, value.items[:MAX_KEYS])) + GAP * (
                    len(value.items) > MAX_KEYS
                )
            return "" if value is None else value if type(value) is str else in_cell(value)
    is_leaf = family.forward and family.forward[0] not in node.keys and node.items
    return in_cell(node) if is_leaf and node.name != family.name else ""


class NodesView(DiagramView):
    """All the nodes of one family, so that one that is being linked in is seen to join."""

    panel: Chain | Tree

    def __init__(self, family: Family, shapes: Shapes) -> None:
        self._family = family
        self._links: dict[Thing, Any] = {}
        self._kin = Kin()

        def label(node: Any) -> str:
            return node_text(family, node)

        if family.shape == "chain":
            previous = (lambda node: _node(node.get(family.back))) if family.back else None
            panel: Chain | Tree = Chain(self._following, label, previous=previous)
        else:
            panel = Tree(self._children, label, limit=TREE_LIMIT)
        super().__init__(panel, family.shape, shapes)
        self._extras = Extras(family, shapes.census, panel)

    def shows_any(self, touched: Collection[Thing], survey: Survey) -> bool:
        kin, members = survey.kin[self._family], self._family.members
        if any(thing in members for thing in touched):
            return True
        # If every root is drawn and every top is still a root, the same nodes are in reach.
        is_same = kin is self._kin or (
            self._links.keys() >= kin.roots.keys() and kin.roots.keys() >= self._tops
        )
        self._kin = kin
        return not is_same

    def draw(self, survey: Survey) -> None:
        family, self._kin = self._family, survey.kin[self._family]
        old_order = {node: at for at, node in enumerate(self._links)}
        self._links = Members(family, self._kin).links
        parents = Counter(out.node for outs in self._links.values() for out in outs)
        tops = [node for node in self._links if not parents[node]]
        tops.sort(key=lambda node: (self._is_alone(node), old_order.get(node, len(old_order))))
        self.panel.show(*tops, *self._links)
        leads_up = family.back or family.is_upward
        self._tops: set[Thing] = {*self._kin.roots} if leads_up or not tops else {*tops}
        self._extras.draw(self._links)
        self.panel._arrange()
        name = next(iter(self._kin.pointers), family.name)
        self.panel.title = (
            family.name if family.name not in ("", "dict") else name
        ) + self._extras.legend
        self._described.set("aria-label", f"{name}: {self.panel._content()}")

    def mark(self, container: Any, position: int, tone: str) -> None:
        if type(container) is not Thing:
            return
        holders = [container, *self._shapes.census.holders.get(container, ())]
        for node in holders[:1] if container in self._family.members else holders:
            if node in self._links:
                self._mark_part(node, container, position, tone)

    def point(self, frames: list[Frame]) -> None:
        self._point(
            {name: node for name, node in self._kin.pointers.items() if node in self._links}
        )

    def fullness(self) -> int:
        return 3 * min(24, len(self._links))

    def _mark_part(self, node: Thing, holder: Thing, position: int, tone: str) -> None:
        ends = [o.node for o in self._links[node] if o.holder is holder and o.position == position]
        if (
            holder is node
            and position < len(node.keys)
            and node.keys[position] == self._family.back
        ):
            ends = [node.items[position]] if self._family.shape == "chain" else []
        if ends and type(ends[0]) is Thing and ends[0] in self._links:
            self.panel.highlight((node, ends[0]), tone)
        elif tone == CHANGED or (holder is node and not ends):
            self.panel.highlight(node, tone)

    def _following(self, node: Thing) -> Thing | None:
        if not self._family.forward:  # As in [value, next].
            return next((_node(out.node) for out in self._family.links(node)), None)
        return _node(node.get(self._family.forward[0]))

    def _children(self, node: Any) -> Any:
        outs = self._links.get(node, ()) if type(node) is Thing else ()
        if any(out.label is not None for out in outs):
            return {str(out.label): out.node for out in outs}
        return [out.node for out in outs]

    def _is_alone(self, node: Thing) -> bool:
        return all(out.node is None for out in self._links[node])


def _node(value: Any) -> Thing | None:
    return value if type(value) is Thing else None
