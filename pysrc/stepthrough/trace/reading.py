"""What a statement reads, found by working it out on the recorded values before it runs.

Where that would need the program's own code, the value is unknown, and no guess is made.
"""

import ast
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from .events import Call
from .source import Statement
from .values import ATOMS, Record, Thing, is_a
from .wording import text_of

UNKNOWN: Any = object()

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.RShift: operator.rshift,
}
_COMPARISONS: dict[type, tuple[Callable[[Any, Any], Any], str, str]] = {
    ast.Lt: (operator.lt, "<", "≥"),
    ast.LtE: (operator.le, "≤", ">"),
    ast.Gt: (operator.gt, ">", "≤"),
    ast.GtE: (operator.ge, "≥", "<"),
    ast.Eq: (operator.eq, "=", "≠"),
    ast.NotEq: (operator.ne, "≠", "="),
}
_PURE: dict[str, Callable[..., Any]] = {"abs": abs, "int": int, "ord": ord, "min": min, "max": max}
_PLAIN_CLASSES = ("builtins", "collections", "numpy", "array")


class Place(NamedTuple):
    container: Any
    position: int


class Target(NamedTuple):
    text: str
    container: Thing | None  # None for a variable.
    key: Any


class Reading:
    def __init__(self, call: Call, top: Call) -> None:
        self._local, self._global = call.variables, top.variables
        self.places: list[Place] = []
        self.spellings: dict[Thing, str] = {}  # Of what it may change.
        self.target: Target | None = None  # If it assigns to one thing alone.
        self.test: Any = UNKNOWN
        self.comparison: tuple[Any, str, Any] | None = None  # The last, as it turned out.
        self.tested: Any = UNKNOWN  # A variable whose truth is the test, and its value.
        self.walked: Any = None

    def read(self, node: Statement) -> None:
        match node:
            case ast.If(test, body) | ast.While(test, body):
                self.test = _truth(self.value(test))
                bare = getattr(test, "operand", test)
                if isinstance(bare, ast.Name | ast.Attribute) and self.test is not UNKNOWN:
                    self.tested = bare, self._unseen(bare)
                if self.test is True and body[0].lineno == node.lineno:
                    self.read(body[0])
            case ast.Assign(targets, value):
                self.value(value)
                found = [each for target in targets for each in self._targets(target)]
                self.target = found[0] if len(found) == 1 else None
            case ast.AnnAssign(target, _, value) | ast.AugAssign(target, _, value) if value:
                self.value(value)
                self.target = next(iter(self._targets(target)), None)
            case ast.Delete(targets):
                self._targets(ast.Tuple(targets))
            case ast.For(_, ast.Call(ast.Attribute(owner, "items" | "keys" | "values"), [])):
                walked_dict = self.value(owner)
                self.walked = (
                    walked_dict if is_a(walked_dict, "dict") and _is_plain(walked_dict) else None
                )
            case ast.For(_, ast.Call(ast.Name("enumerate"), [walked])) | ast.For(_, walked):
                self.walked = self.value(walked)
            case ast.Expr(value) | ast.Return(value) | ast.Assert(value) if value:
                self.value(value)

    def value(self, node: ast.expr) -> Any:
        kind = type(node)
        if kind is ast.Name:
            name = node.id  # type: ignore[attr-defined]
            return self._local[name] if name in self._local else self._global.get(name, UNKNOWN)
        if kind is ast.Constant:
            return node.value  # type: ignore[attr-defined]
        try:
            return _RULES[kind](self, node) if kind in _RULES else UNKNOWN
        except (ArithmeticError, TypeError, ValueError):
            return UNKNOWN

    def _targets(self, node: ast.expr) -> list[Target]:
        match node:
            case ast.Name(name):
                return [Target(name, None, name)]
            case ast.Tuple(parts) | ast.List(parts):
                return [each for part in parts for each in self._targets(part)]
            case ast.Attribute(owner, key) if type(thing := self._named(owner)) is Thing:
                return [Target(f"{self.spellings[thing]}.{key}", thing, key)]
            case ast.Subscript(owner, ast.Tuple([row, column])) if is_a(
                self._unseen(owner), "list"
            ):
                return self._targets(ast.Subscript(ast.Subscript(owner, row), column))
            case ast.Subscript(owner, index) if type(thing := self._named(owner)) is Thing:
                return [Target(self._spelling(node), thing, self.value(index))]
        return []

    def _named(self, node: ast.expr) -> Any:
        """What is about to be changed. Reaching it is no reading worth a mark."""
        thing = self._unseen(node)
        if type(thing) is Thing:
            self.spellings[thing] = self._spelling(node)
        return thing

    def _unseen(self, node: ast.expr) -> Any:
        before = len(self.places)
        value = self.value(node)
        del self.places[before:]
        return value

    def _spelling(self, node: ast.expr) -> str:
        match node:
            case ast.Attribute(owner, name):
                return f"{self._spelling(owner)}.{name}"
            case ast.Subscript(owner, index):
                key = self._unseen(index)
                return f"{self._spelling(owner)}[{'…' if key is UNKNOWN else text_of(key, 20)}]"
        return getattr(node, "id", "…")

    def _subscript(self, node: ast.Subscript) -> Any:
        container = self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            parts = node.slice.lower, node.slice.upper, node.slice.step
            span = slice(*(self.value(part) if part else None for part in parts))
            items = container.items if is_a(container, "list") else container
            self.places += [Place(container, at) for at in range(len(items))[span][:40]]
            return container[span] if type(container) is str else UNKNOWN
        index = self.value(node.slice)
        if type(index) is tuple and is_a(container, "list"):
            *outer, index = index
            for each in outer:
                container = container.items[each] if 0 <= each < len(container.items) else UNKNOWN
        return self._item(container, index)

    def _item(self, container: Any, key: Any) -> Any:
        at = position(container, key)
        if at is None or is_a(container, "object", "set") or not _is_plain(container):
            return UNKNOWN
        self.places.append(Place(container, at))
        return container.items[at] if type(container) is Thing else container[at]

    def _attribute(self, node: ast.Attribute) -> Any:
        owner = self.value(node.value)
        if type(owner) is Record and node.attr in owner.fields:
            return owner[owner.fields.index(node.attr)]
        at = position(owner, node.attr) if is_a(owner, "object") else None
        if at is None or owner.keys.count(node.attr) > 1:  # A class and its base may each have one.
            return UNKNOWN
        self.places.append(Place(owner, at))
        return owner.items[at]

    def _call(self, node: ast.Call) -> Any:
        called = node.func
        owner = self._named(called.value) if isinstance(called, ast.Attribute) else None
        values = list(map(self.value, node.args))
        for argument, value in zip(node.args, values, strict=True):
            if type(value) is Thing and value not in self.spellings:
                self.spellings[value] = self._spelling(argument)
        if isinstance(called, ast.Attribute) and called.attr == "get" and is_a(owner, "dict"):
            return self._item(owner, values[0]) if values else UNKNOWN
        if not isinstance(called, ast.Name) or node.keywords or self.value(called) is not UNKNOWN:
            return UNKNOWN
        if called.id == "len" and len(values) == 1 and _is_plain(values[0]):
            return len(values[0].items if type(values[0]) is Thing else values[0])
        return _PURE[called.id](*values) if called.id in _PURE and _are_atoms(*values) else UNKNOWN

    def _arithmetic(self, node: ast.BinOp) -> Any:
        left, right, operation = self.value(node.left), self.value(node.right), type(node.op)
        is_known = operation in _ARITHMETIC and _are_atoms(left, right)
        return _ARITHMETIC[operation](left, right) if is_known else UNKNOWN

    def _unary(self, node: ast.UnaryOp) -> Any:
        value = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            return UNKNOWN if (truth := _truth(value)) is UNKNOWN else not truth
        return -value if isinstance(node.op, ast.USub) and _are_atoms(value) else UNKNOWN

    def _logic(self, node: ast.BoolOp) -> Any:
        for part in node.values:
            self.comparison = None
            truth = _truth(value := self.value(part))
            if truth is UNKNOWN or truth == isinstance(node.op, ast.Or):
                return UNKNOWN if truth is UNKNOWN else value
        return value

    def _choice(self, node: ast.IfExp) -> Any:
        truth = _truth(self.value(node.test))
        return UNKNOWN if truth is UNKNOWN else self.value(node.body if truth else node.orelse)

    def _compare(self, node: ast.Compare) -> Any:
        left = self.value(node.left)
        for operation, other in zip(node.ops, node.comparators, strict=True):
            right = self.value(other)
            if (holds := self._holds(left, type(operation), right)) is not True:
                return holds
            left = right
        return True

    def _holds(self, left: Any, operation: type, right: Any) -> Any:
        if left is UNKNOWN or right is UNKNOWN:
            return UNKNOWN
        if operation in (ast.Is, ast.IsNot):
            is_sure = None in (left, right) or Thing in (type(left), type(right))
            return (left is right) == (operation is ast.Is) if is_sure else UNKNOWN
        if operation in (ast.In, ast.NotIn):
            found = self._is_among(left, right)
            return found if found is UNKNOWN else found == (operation is ast.In)
        if not _are_atoms(left, right):
            return UNKNOWN
        compare, sign, opposite = _COMPARISONS[operation]
        holds = bool(compare(left, right))
        self.comparison = (
            (left, sign if holds else opposite, right) if left == left and right == right else None
        )
        return holds

    def _is_among(self, value: Any, container: Any) -> Any:
        if type(container) is not Thing:
            return value in container if _are_atoms(value, container) else UNKNOWN
        among = container.keys if container.kind == "dict" else container.items
        if not _is_plain(container):
            return UNKNOWN
        if value in among:
            self.places.append(Place(container, among.index(value)))
            return True
        return False if _are_atoms(value) else UNKNOWN  # An object may equal another.

    def _tuple(self, node: ast.Tuple) -> Any:
        values = tuple(map(self.value, node.elts))
        return UNKNOWN if UNKNOWN in values else values

    def _parts(self, node: ast.expr) -> Any:
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.expr):
                self.value(part)
        return UNKNOWN


_RULES: dict[type, Callable[[Reading, Any], Any]] = {
    ast.Subscript: Reading._subscript,
    ast.Attribute: Reading._attribute,
    ast.Call: Reading._call,
    ast.BinOp: Reading._arithmetic,
    ast.UnaryOp: Reading._unary,
    ast.BoolOp: Reading._logic,
    ast.IfExp: Reading._choice,
    ast.Compare: Reading._compare,
    ast.Tuple: Reading._tuple,
    **dict.fromkeys(
        (ast.List, ast.Set, ast.Dict, ast.JoinedStr, ast.FormattedValue, ast.Yield), Reading._parts
    ),
}


def position(container: Any, key: Any) -> int | None:
    """Where a key or an index leads, if anywhere."""
    if is_a(container, "dict", "object"):
        return container.keys.index(key) if key in container.keys else None
    items = container.items if is_a(container, "list") else container
    if (
        type(key) is int
        and isinstance(items, list | tuple | str)
        and -len(items) <= key < len(items)
    ):
        return key % len(items)
    return None


def _is_plain(container: Any) -> bool:
    """Whether indexing it, and its length, are Python's own."""
    if type(container) is Thing:
        return container.kind != "object" and container.cls.__module__ in _PLAIN_CLASSES
    return isinstance(container, str | tuple)


def _are_atoms(*values: Any) -> bool:
    for value in values:
        if type(value) not in ATOMS and not (type(value) is tuple and _are_atoms(*value)):
            return False
    return True


def _truth(value: Any) -> Any:
    if type(value) is not Thing:
        return bool(value) if type(value) in ATOMS or type(value) is tuple else UNKNOWN
    if _is_plain(value):
        return bool(value.items)
    is_own = any(
        name in vars(base) for base in value.cls.__mro__ for name in ("__bool__", "__len__")
    )
    return UNKNOWN if is_own else True
