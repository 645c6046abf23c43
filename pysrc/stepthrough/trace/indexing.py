"""Which variables of a function point into which containers, going by how it uses them."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

HEAP_CALLS = ("heappush", "heappop", "heapify", "heapreplace", "heappushpop")
WALKING_CALLS = ("enumerate", "reversed", "zip")
_OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.GeneratorExp)


class Indexing(NamedTuple):
    container: ast.expr
    pointers: dict[str, ast.expr]
    loops: dict[str, list[range]]  # A loop's variable points only in the loops that use it so.


class Limit(NamedTuple):
    name: str
    is_inclusive: bool


class Scope:
    def __init__(self, function: ast.AST) -> None:
        self.indexings: dict[str, Indexing] = {}  # By the container's text.
        self.walked: set[str] = set()  # The last names of what is indexed or looped over.
        self.indexed: set[str] = set()  # Those that are indexed by more than a constant.
        self.walked_twice: set[str] = set()  # As in grid[r][c].
        self.rows_walked: set[str] = set()  # As in `for v in graph[u]`.
        self.heaps: set[str] = set()
        self.looked_up: set[str] = set()  # Variables that are used as an index or sought with `in`.
        self.searched: set[str] = set()  # As in `v in seen`.
        self.rooted: set[str] = set()  # As in `parent[x] != x`.
        self.heap_sums: set[str] = set()  # Which of "2i", "2i+1", "2i+2", "i//2", "(i-1)//2".
        self.heap_end: Limit | None = None  # As in `if left < size`, where `left = 2 * i + 1`.
        self._children: set[str] = set()
        self._limits: list[tuple[ast.expr, Limit]] = []
        self._loops: list[ast.For] = []
        self._lengths: set[str] = set()
        self._assigned: set[str] = set()  # Anything but a length.
        self._kin: list[list[ast.expr]] = []  # If one of them is a pointer, they all are.
        self._bounds: list[tuple[ast.Name, ast.Name]] = []  # As in `while i <= last`.
        self._uses: dict[tuple[int, str], list[ast.expr]] = {}  # By indexing and variable.
        self._counted: list[tuple[ast.expr, ast.expr]] = []  # As in `for i in range(len(row))`.
        self._summed: set[ast.AST] = set()  # Those that are part of a greater sum.
        waiting = list(ast.iter_child_nodes(function))
        for node in waiting:
            self._read(node)
            if not isinstance(node, _OWN_SCOPES):
                waiting += [child for child in ast.iter_child_nodes(node) if child._fields]
        self._lengths -= self._assigned
        self.heap_end = next((end for index, end in self._limits if self._is_child(index)), None)
        in_use = {name for _, name in self._uses}
        for container, counter in self._counted:
            if last_name(counter) not in in_use:
                self._index(container, counter)
        for indexing in self.indexings.values():
            self._spread(indexing.pointers)
            self._confine(indexing)
            self._shift(indexing)

    def _read(self, node: ast.AST) -> None:
        kind = type(node)
        if kind is ast.Name or kind is ast.Constant:
            return
        match node:
            case ast.Subscript(container, ast.Tuple([row, column])):
                self._index(container, row)
                self._index(ast.Subscript(container, row), column)
            case ast.Subscript(container, ast.Slice(low, high)):
                self.walked.add(last_name(container))
                for bound in filter(None, (low, high)):
                    self._index(container, bound)
            case ast.Subscript(container, index):
                self._index(container, index)
            case ast.For(target, walked):
                self._loop(target, walked)
                self._loops.append(node)
            case ast.While(test):
                self._bounds += filter(None, map(_bound, getattr(test, "values", [test])))
            case ast.comprehension(_, ast.Subscript(container)):
                self.rows_walked.add(last_name(container))
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    self._assign(target, value)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if value:
                self._assign(target, value)
            case ast.Compare(ast.Name(name), [ast.In() | ast.NotIn()], [container]):
                self.looked_up.add(name)
                self.searched.add(last_name(container))
            case ast.Compare(ast.Name() | ast.BinOp() as index, [sign], [ast.Name(name)]):
                if isinstance(sign, ast.Lt | ast.GtE | ast.LtE | ast.Gt):
                    self._limits.append((index, Limit(name, isinstance(sign, ast.LtE | ast.Gt))))
            case ast.Compare(ast.Subscript(parents, ast.Name(a)), _, [ast.Name(b)]) if a == b:
                self.rooted.add(last_name(parents))
            case ast.Compare(ast.Name(a), _, [ast.Subscript(parents, ast.Name(b))]) if a == b:
                self.rooted.add(last_name(parents))
            case ast.Compare(ast.Subscript(_, a), _, [ast.Subscript(_, b)]):
                if any(isinstance(at, ast.BinOp) and _heap_sum(at) == "i//2" for at in (a, b)):
                    self.heap_sums.add("2i")  # A child is compared with its parent.
            case ast.Call(called, [first, *_]) if last_name(called).startswith(HEAP_CALLS):
                self.heaps.add(last_name(first))
            case ast.BinOp() if node not in self._summed and (kind_of_sum := _heap_sum(node)):
                self.heap_sums.add(kind_of_sum)
                self._summed.add(node.left)

    def _index(self, container: ast.expr, index: ast.expr) -> None:
        if isinstance(container, ast.Subscript):
            self.walked_twice.add(last_name(container.value))
        if isinstance(getattr(index, "operand", index), ast.Constant):  # As in 0 and -1.
            return
        self.walked.add(last_name(container))
        self.indexed.add(last_name(container))
        if isinstance(index, ast.Name):
            self.looked_up.add(index.id)
        if base := _base(index):
            indexing = self.indexings.setdefault(ast.dump(container), Indexing(container, {}, {}))
            indexing.pointers[last_name(base)] = base
            self._uses.setdefault((id(indexing), last_name(base)), []).append(index)

    def _loop(self, target: ast.expr, walked: ast.expr) -> None:
        match walked, target:
            case ast.Call(ast.Name("enumerate"), [container]), ast.Tuple([index, _]):
                self._index(container, index)
            case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [container])]), _:
                self._counted.append((container, target))
            case ast.Call(ast.Name("range"), [low, high]), _ if _base(low) and _base(high):
                self._kin.append([target, *_ends(low), *_ends(high)])
            case ast.Subscript(container), _:
                self.rows_walked.add(last_name(container))
        is_call = isinstance(walked, ast.Call) and last_name(walked.func) in WALKING_CALLS
        self.walked.update(map(last_name, getattr(walked, "args", ()) if is_call else [walked]))

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(value, ast.Call) and last_name(value.func) == "len":
            self._lengths.add(last_name(target))
        elif isinstance(target, ast.Name | ast.Attribute):
            self._kin.append([target, *_ends(value)])
            self._assigned.add(last_name(target))
            if self._is_child(value):
                self._children.add(last_name(target))

    def _is_child(self, index: ast.expr) -> bool:
        if isinstance(index, ast.BinOp):
            return _heap_sum(index).startswith("2i")
        return isinstance(index, ast.Name) and index.id in self._children

    def _spread(self, pointers: dict[str, ast.expr]) -> None:
        for _ in range(2):
            for kin in self._kin:
                if any(last_name(each) in pointers.keys() - self._lengths for each in kin):
                    pointers.update({last_name(each): each for each in kin} | pointers)
        for moving, limit in self._bounds:
            if moving.id in pointers:
                pointers.setdefault(limit.id, limit)
        for name in self._lengths:
            pointers.pop(name, None)

    def _confine(self, indexing: Indexing) -> None:
        for name in indexing.pointers:
            uses = self._uses.get((id(indexing), name), [])
            own = [each for each in self._loops if name in map(last_name, ast.walk(each.target))]
            spans = [range(each.lineno, (each.end_lineno or 0) + 1) for each in own]
            if uses and all(any(use.lineno in span for span in spans) for use in uses):
                indexing.loops[name] = [s for s in spans if any(use.lineno in s for use in uses)]

    def _shift(self, indexing: Indexing) -> None:
        """Where a container is only ever read at `i - 1`, that is the pointer, and not `i`."""
        for name in list(indexing.pointers):
            uses = self._uses.get((id(indexing), name), [])
            match uses:
                case [ast.BinOp(ast.Name(), ast.Sub(), ast.Constant(1)) as use, *_]:
                    if len({*map(ast.dump, uses)}) == 1:
                        del indexing.pointers[name]
                        indexing.pointers[f"{name}-1"] = use


def last_name(node: ast.AST) -> str:
    """`items` for both `items` and `self.items`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _heap_sum(node: ast.BinOp) -> str:
    """The way between a parent's index and a child's that an expression spells, if any."""
    match node:
        case ast.BinOp(ast.BinOp() as double, ast.Add(), ast.Constant(1 | 2 as more)):
            return f"2i+{more}" if _heap_sum(double) == "2i" else ""
        case ast.BinOp(ast.BinOp(_, ast.Sub(), ast.Constant(1)), ast.FloorDiv(), ast.Constant(2)):
            return "(i-1)//2"
        case ast.BinOp(ast.Name(), ast.FloorDiv(), ast.Constant(2)):
            return "i//2"
        case ast.BinOp(ast.Name(), ast.Mult(), ast.Constant(2)):
            return "2i"
        case ast.BinOp(ast.Constant(2), ast.Mult(), ast.Name()):
            return "2i"
    return ""


def first_of_heap(scopes: Iterable[Scope]) -> int | None:
    """The index of the root, if the program reckons with a tree that is laid out by levels."""
    sums = {each for scope in scopes for each in scope.heap_sums}
    if sums & {"2i+2", "(i-1)//2"}:
        return 0
    return 1 if sums >= {"2i", "i//2"} else 0 if "2i+1" in sums else None


def _bound(test: ast.expr) -> tuple[ast.Name, ast.Name] | None:
    match test:
        case ast.Compare(ast.Name() as moving, [ast.LtE() | ast.GtE()], [ast.Name() as limit]):
            return moving, limit
    return None


def _base(index: ast.expr) -> ast.expr | None:
    """The variable that an index stays near: i in `i`, `i - 1` and `(i + 1) % n`."""
    while isinstance(index, ast.BinOp) and isinstance(index.op, ast.Add | ast.Sub | ast.Mod):
        index = index.left
    return index if isinstance(index, ast.Name | ast.Attribute) else None


def _ends(value: ast.expr) -> Iterator[ast.expr]:
    """The variables that a place is worked out from: as in `mid + 1` and `(low + high) // 2`."""
    match value:
        case ast.Name() | ast.Attribute():
            yield value
        case ast.BinOp(near, ast.Add() | ast.Sub(), ast.Constant()):
            yield from _ends(near)
        case ast.BinOp(ast.BinOp(a, ast.Add() | ast.Sub(), b), ast.FloorDiv() | ast.RShift()):
            yield from (*_ends(a), *_ends(b))
        case ast.BinOp(low, ast.Add(), ast.BinOp(_, ast.FloorDiv() | ast.RShift()) as half):
            yield from (*_ends(low), *_ends(half))
