"""Sets that iterate in the order of insertion.

Hashes are 32 bits wide in the browser and 64 in the build, so no seed makes built-in sets agree.
Article code gets these under the names `set` and `frozenset`, and for its set displays.
"""

from __future__ import annotations

import ast
from abc import ABCMeta
from collections.abc import Callable, Iterable, Iterator
from typing import Any


class _AlsoBuiltIn(ABCMeta):
    def __instancecheck__(cls, instance: Any) -> bool:
        ours = cls in (OrderedSet, OrderedFrozenSet)
        return (
            isinstance(instance, cls.__mro__[-2]) if ours else super().__instancecheck__(instance)
        )

    def __repr__(cls) -> str:
        return f"<class '{cls.__name__}'>"


def _like(model: Any, items: Iterable[Any]) -> Any:
    """As with built-in sets, a result is never of a subclass."""
    return OrderedSet(items) if isinstance(model, set) else OrderedFrozenSet(items)


def _ordered(method: str) -> Callable[..., Any]:
    """Wrap a built-in operation so that its result keeps the order of its operands."""

    def operation(self: Any, *others: Any) -> Any:
        operands = [list(other) if isinstance(other, Iterator) else other for other in others]
        members = getattr(set if isinstance(self, set) else frozenset, method)(self, *operands)
        if members is NotImplemented:
            return members
        # Walk no more than the built-in would, so that `large & small` stays cheap.
        sources = [self, *operands]
        if method in _DIFFERENCES:
            sources = [self]
        elif method in _INTERSECTIONS:
            ordered: list[Any] = [self, *(o for o in operands if isinstance(o, _Ordered))]
            sources = [min(ordered, key=len)]
        return _like(self, (item for source in sources for item in source if item in members))

    return operation


_DIFFERENCES = "__sub__", "difference"
_INTERSECTIONS = "__and__", "intersection"
_UNIONS = "__or__", "__xor__", "union", "symmetric_difference"


class _Ordered:
    _order: dict[Any, None]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._order)

    def __reduce__(self) -> tuple[Any, ...]:
        own = {name: value for name, value in vars(self).items() if name != "_order"}
        return _revive, (type(self), list(self)), own

    def __repr__(self) -> str:
        members = f"{{{', '.join(map(repr, self))}}}" if self._order else ""
        plain = members and type(self) is OrderedSet
        return members if plain else f"{type(self).__name__}({members})"

    def copy(self) -> Any:
        return _like(self, self)


def _revive(kind: Any, items: list[Any]) -> Any:
    revived = kind.__new__(kind, items)
    if isinstance(revived, set):
        OrderedSet.update(revived, items)  # type: ignore[arg-type]
    return revived


for _method in (*_DIFFERENCES, *_INTERSECTIONS, *_UNIONS):
    setattr(_Ordered, _method, _ordered(_method))


class OrderedFrozenSet(_Ordered, frozenset[Any], metaclass=_AlsoBuiltIn):
    def __new__(cls, items: Iterable[Any] = ()) -> OrderedFrozenSet:
        order = dict.fromkeys(items)
        self = super().__new__(cls, order)
        self._order = order
        return self


def _in_place(method: str) -> Callable[..., Any]:
    def operator(self: Any, other: Any) -> Any:
        getattr(self, method)(other)
        return self

    return operator


class OrderedSet(_Ordered, set[Any], metaclass=_AlsoBuiltIn):
    def __new__(cls, *arguments: Any, **options: Any) -> OrderedSet:
        self = super().__new__(cls)
        self._order = {}  # A subclass need not call our __init__.
        return self

    def __init__(self, items: Iterable[Any] = ()) -> None:
        self._order = dict.fromkeys(items)
        super().__init__(self._order)

    def add(self, item: Any) -> None:
        set.add(self, item)
        self._order[item] = None

    def remove(self, item: Any) -> None:
        set.remove(self, item)
        del self._order[frozenset(item) if isinstance(item, set) else item]

    def discard(self, item: Any) -> None:
        if item in self:
            self.remove(item)

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        item, _ = self._order.popitem()
        set.remove(self, item)
        return item

    def clear(self) -> None:
        set.clear(self)
        self._order.clear()

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            added = dict.fromkeys(other)
            set.update(self, added)
            self._order.update(added)

    def difference_update(self, *others: Iterable[Any]) -> None:
        for item in [item for other in others for item in other]:
            self.discard(item)

    def intersection_update(self, *others: Iterable[Any]) -> None:
        OrderedSet.__init__(self, self.intersection(*others))

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        OrderedSet.__init__(self, self.symmetric_difference(other))

    __ior__ = _in_place("update")
    __isub__ = _in_place("difference_update")
    __iand__ = _in_place("intersection_update")
    __ixor__ = _in_place("symmetric_difference_update")


OrderedSet.__name__, OrderedFrozenSet.__name__ = "set", "frozenset"


def _order_view_result(result: Any) -> Any:
    """`a.keys() & b` makes a built-in set, whose order can only be settled by sorting."""
    if type(result) is not set:
        return result
    comparable = {type(item) for item in result} <= {int, float}
    return OrderedSet(sorted(result) if comparable else sorted(result, key=repr))


SET_NAMES = {
    "set": OrderedSet,
    "frozenset": OrderedFrozenSet,
    "__set__": OrderedSet,
    "__view_set__": _order_view_result,
}


def _is_view(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("keys", "items")


def _may_act_on_a_view(node: ast.BinOp) -> bool:
    return (
        _is_view(node.left) or _is_view(node.right) or isinstance(node.right, ast.Set | ast.SetComp)
    )


def order_sets(source: str, file: str) -> str:
    """Rewrite set displays as calls. Every line keeps its number."""
    edits: list[tuple[int, int, int, bytes]] = []  # line, column, bytes dropped, bytes added
    waiting: list[ast.AST] = [ast.parse(source, file)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Set | ast.SetComp):
            edits.append((node.lineno, node.col_offset, 1, b"(__set__(["))
            edits.append((node.end_lineno or 0, (node.end_col_offset or 0) - 1, 1, b"]))"))
        elif isinstance(node, ast.BinOp) and _may_act_on_a_view(node):
            edits.append((node.lineno, node.col_offset, 0, b"(__view_set__("))
            edits.append((node.end_lineno or 0, node.end_col_offset or 0, 0, b"))"))
        if not isinstance(node, ast.JoinedStr):  # Python 3.11 has no true positions inside these.
            waiting.extend(ast.iter_child_nodes(node))
    lines = source.encode().splitlines(keepends=True)
    for line, column, dropped, added in sorted(edits, reverse=True):
        text = lines[line - 1]
        lines[line - 1] = text[:column] + added + text[column + dropped :]
    return b"".join(lines).decode()
