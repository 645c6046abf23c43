"""Records that link to others of their sort: the nodes of chains, trees and graphs.

The links are found from the data. Names only decide what the data leaves open, as in a lone node.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from .census import Census
from .values import ATOMS, Thing, contents, is_a

LINK_WORDS = ("left", "right", "next", "children")
BACK_NAMES = ("prev", "previous", "parent", "back", "before", "pred", "up", "p")


class Out(NamedTuple):
    """A link from a node. It is at `position` in `holder`, which is the node or its container."""

    node: Any
    label: Any
    holder: Any
    position: int


class Family:
    def __init__(self, shape: str) -> None:
        self.shape = shape
        self.name = ""
        self.forward: list[Any] = []  # The fields that are links,
        self.back: Any = None
        self.labels: list[Any] = []  # those that name a node: for each class, its first,
        self.extras: list[Any] = []  # and others that differ between nodes.
        self.members: dict[Thing, None] = {}
        self.nil: Thing | None = None  # One node that stands for every missing child.
        self.is_upward = False  # Whether the only link leads to a parent, as in a union-find.

    def is_node(self, value: Any) -> bool:
        """An empty list stands for no node."""
        return type(value) is Thing and (value.kind != "list" or bool(value.items))

    def links(self, node: Any) -> list[Out]:
        """In a binary tree, a missing child is there too, as None."""
        if type(node) is not Thing:
            return []
        if node.kind == "list":  # As in [value, left, right].
            below = [each if self.is_node(each) else None for each in node.items]
            return [Out(child, None, node, at) for at, child in enumerate(below) if at]
        if not self.forward:  # Dicts within dicts.
            pairs = enumerate(zip(node.keys, node.items, strict=True))
            return [Out(v, key, node, at) for at, (key, v) in pairs if is_a(v, "dict")]
        found = []
        for field in self.forward:
            at = node.keys.index(field) if field in node.keys else -1
            value = node.items[at] if at >= 0 else None
            if type(value) is Thing and value in self.members:
                found.append(Out(None if value is self.nil else value, None, node, at))
            elif type(value) in ATOMS:
                found.append(Out(value, None, node, at))
            else:
                found += self._links_in(value, node)
        return found

    def _links_in(self, container: Any, source: Thing) -> Iterator[Out]:
        items = contents(container)
        is_sparse = len(items) > 2 and None in items
        for at, item in enumerate(items):
            entry = (container.keys[at], item) if is_a(container, "dict") else item
            parts = _parts(entry, self.members)
            nodes = [part for part in parts if type(part) is Thing and part in self.members]
            labels = [part for part in parts if type(part) in ATOMS and part is not None]
            if nodes:
                label = labels[0] if labels else _slot_name(at, len(items)) if is_sparse else None
                yield Out(next((n for n in nodes if n is not source), source), label, container, at)
            elif item is None and len(items) == 2:
                yield Out(None, None, container, at)

    def nodes_among(self, entries: list[Any], source: Thing) -> list[Thing]:
        parts = [part for entry in entries for part in _parts(entry, self.members)]
        return [p for p in parts if type(p) is Thing and p in self.members and p is not source]


def _slot_name(at: int, slots: int) -> Any:
    return chr(ord("a") + at) if slots == 26 else at


def _parts(entry: Any, nodes: Any) -> list[Any]:
    """An entry of a container of links: a node, a pair with one, or an edge object."""
    if isinstance(entry, tuple):
        return [part for each in entry for part in _parts(each, nodes)]
    return entry.items if is_a(entry, "object", "list") and entry not in nodes else [entry]


def families_in(census: Census) -> dict[Thing, Family]:
    """The family of each node."""
    members: defaultdict[Hashable, dict[Thing, None]] = defaultdict(dict)
    for thing, sort in census.sorts.items():
        members[sort][thing] = None
    fields: defaultdict[Hashable, dict[Any, list[Any]]] = defaultdict(dict)
    for (sort, name), values in census.held.items():
        fields[sort][name] = list(values)
    proven = {
        sort: [name for name, values in own.items() if _leads_to(values, members[sort], census)]
        for sort, own in fields.items()
    }
    found: dict[Thing, Family] = {}
    for sort, own in fields.items():
        links = [n for n in own if n in proven[sort] or _is_named_link(n, own[n], proven, census)]
        if links:
            family = _family(sort, links, own, members[sort], census)
            found = dict.fromkeys(family.members, family) | found
    nested = _nested_lists(census, "chain", 2) | _nested_lists(census, "tree", 3)
    return found | _tries(census) | nested


def _leads_to(values: list[Any], nodes: dict[Thing, None], census: Census) -> bool:
    for value in values:
        entries = [value]
        if is_a(value, "list", "set", "dict") and value not in nodes:
            entries = [*census.fullest[value].keys, *census.fullest[value].items]
        elif is_a(value, "object") and value not in nodes:
            continue  # Such as the list that owns it.
        if any(type(p) is Thing and p in nodes for entry in entries for p in _parts(entry, nodes)):
            return True
    return False


def _is_named_link(
    name: Any, values: list[Any], proven: dict[Any, list[Any]], census: Census
) -> bool:
    def could_be_leaf(value: Any) -> bool:
        if is_a(value, "object"):
            return not proven.get(census.sorts[value])
        is_empty = is_a(value, "list", "dict") and not any(census.items_of(value))
        return value is None or (is_empty and name == "children")

    return any(word in str(name).lower() for word in LINK_WORDS) and all(map(could_be_leaf, values))


def _family(
    sort: Hashable,
    links: list[Any],
    fields: dict[Any, list[Any]],
    members: dict[Thing, None],
    census: Census,
) -> Family:
    family = Family("tree")
    family.name = getattr(sort, "__name__", "")
    direct = [n for n in links if all(v in census.sorts or type(v) in ATOMS for v in fields[n])]
    leaves = [value for name in direct for value in fields[name] if value in census.sorts]
    family.members = members | dict.fromkeys(leaves)
    if len(links) > 1:
        named = [name for name in direct if str(name).strip("_") in BACK_NAMES]
        mutual = [n for n in direct if 2 * census.mutual[sort, n] > census.links[sort, n]]
        is_binary = len(links) == 2 and all("left" in str(n) or "right" in str(n) for n in links)
        family.back = next(iter(named or mutual[::-1] * (not is_binary)), None)
    family.forward = [name for name in links if name != family.back]
    family.forward.sort(key=lambda name: "right" in str(name))

    data = {
        name: values
        for name, values in fields.items()
        if name not in links and any(type(v) in (*ATOMS, tuple) and v is not None for v in values)
    }
    naming = [name for name, values in data.items() if bool not in map(type, values)]
    firsts = (next((n for n in census.fullest[node].keys if n in naming), None) for node in members)
    family.labels = [name for name in dict.fromkeys(firsts) if name is not None]
    # A node of a B-tree is known by its list of keys, and not by what all nodes have in common.
    listing = [
        name for name in fields if name not in links and _are_plain_lists(fields[name], census)
    ]
    if listing and all(len(data[name]) == 1 for name in family.labels) and len(members) > 1:
        family.labels = listing[:1]
    family.extras = [n for n, vs in data.items() if n not in family.labels and len(vs) > 1][:3]

    ends = {node: [out.node for out in family.links(node)] for node in family.members}
    if family.forward[0] in direct and len(family.forward) == 1:
        family.is_upward = "parent" in str(family.forward[0])
        family.shape = "tree" if family.is_upward else "chain"
    elif any(name not in direct for name in family.forward):
        parents = Counter(end for below in ends.values() for end in below if end is not None)
        is_shared = max(parents.values(), default=0) > 1 or len(parents) == len(ends)
        if is_shared and not _all_agree_on_parents(family, ends):
            family.shape = "graph"
    else:
        twins = (below[0] for below in ends.values() if len(below) == 2 and below[0] is below[1])
        family.nil = next((n for n in twins if n in ends and {*ends[n]} <= {None, n}), None)
    return family


def _are_plain_lists(values: list[Any], census: Census) -> bool:
    items = [item for value in values for item in census.items_of(value)]
    is_plain = all(type(item) in ATOMS and item is not None for item in items)
    return bool(items) and is_plain and all(is_a(value, "list") for value in values)


def _all_agree_on_parents(family: Family, ends: dict[Thing, list[Any]]) -> bool:
    """Whether a tree hangs from each root. A node that was dropped may still share its children."""
    tops = [node for node in ends if node.get(family.back) is None] if family.back else []
    reached = list(tops)
    for node in reached:
        children = dict.fromkeys(end for end in ends.get(node, ()) if type(end) is Thing)
        if any(child.get(family.back) is not node for child in children):
            return False
        reached += children
    return len(reached) > len(tops)


def _nested_lists(census: Census, shape: str, length: int) -> dict[Thing, Family]:
    """As in [value, next] and [value, left, right], where what is missing is None or empty."""

    def could_be_node(thing: Any) -> bool:
        items = census.items_of(thing) if is_a(thing, "list") else []
        return (
            len(items) == length and type(items[0]) in ATOMS and all(map(could_be_link, items[1:]))
        )

    def could_be_link(value: Any) -> bool:
        return value is None or (is_a(value, "list") and len(census.items_of(value)) in (0, length))

    family = Family(shape)
    nodes = {thing: census.items_of(thing)[1:] for thing in census.fullest if could_be_node(thing)}
    for thing, below in nodes.items():
        if any(child in nodes for child in below):
            family.members |= dict.fromkeys([thing, *(child for child in below if child in nodes)])
    return dict.fromkeys(family.members, family)


def _tries(census: Census) -> dict[Thing, Family]:
    """Dicts that are keyed by letters, and nested three deep."""

    def below(thing: Thing) -> list[Thing]:
        pairs = zip(*census.fullest[thing], strict=True)
        return [v for key, v in pairs if is_a(v, "dict") and type(key) is str and len(key) == 1]

    family, dicts = Family("tree"), [thing for thing in census.fullest if thing.kind == "dict"]
    waiting = [thing for thing in dicts if any(map(below, below(thing)))]
    for thing in waiting:
        if thing not in family.members:
            family.members[thing] = None
            waiting += below(thing)
    return dict.fromkeys(family.members, family)
