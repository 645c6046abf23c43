"""What code imports, defines and names. Only the browser's Python can be trusted to parse it."""

import ast
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from ..protocol import Import, Source, Statement, Survey
from ..state import State

MAX_PATH = 260
_FORGIVING = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class _Place(NamedTuple):
    optional: bool  # Whether the code copes with a failed import here.
    local: frozenset[str]


def answer(action: Survey, state: State) -> list[Source]:
    with warnings.catch_warnings(action="ignore"):  # Running the code will give them.
        return list(map(_source, action["sources"]))


def _source(text: str) -> Source:
    source = Source(statements=[], aliases={})
    try:
        body = ast.parse(text).body
    except SyntaxError as error:
        source["mistake"] = error.lineno or 1, f"{type(error).__name__}: {error.msg}"
    except (RecursionError, MemoryError):
        source["mistake"] = 1, "This code is nested too deeply."
    else:
        own = {name for node in body for name in _defined(node)}
        source["statements"] = [_statement(node, own, source["aliases"]) for node in body]
    return source


def _statement(node: ast.stmt, own: set[str], aliases: dict[str, str]) -> Statement:
    uses: dict[tuple[str, ...], None] = {}
    texts, imports = [], []
    for part, place in _walk(node):
        if isinstance(part, ast.Name | ast.Attribute):
            if (chain := _chain(part)) and chain[0] not in place.local:
                uses[chain] = None
        elif isinstance(part, ast.Constant):
            if isinstance(part.value, str) and len(part.value) <= MAX_PATH:
                texts.append(part.value)
        elif isinstance(part, ast.alias):
            if part.asname:
                aliases[part.asname] = part.name.rpartition(".")[2]
        else:
            imports += _imports(part, place.optional)
    defines = _needed_by(node, own)
    return Statement(defines=defines, uses=list(map(list, uses)), texts=texts, imports=imports)


def _needed_by(node: ast.stmt, own: set[str]) -> list[str]:
    """The names through which a statement has any effect; none if it may have one anyway."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        return ["__main__"]
    names = _defined(node)
    for decorator in getattr(node, "decorator_list", ()):
        if isinstance(decorator, ast.Attribute) and decorator.attr in ("on_click", "on_drag"):
            names += _names(decorator)  # A handler is part of its demo.
        elif own.intersection(_names(decorator)):
            return []  # The author's decorator may keep it, to call it later.
    return names


def _chain(node: ast.expr) -> tuple[str, ...]:
    """The names in `a.b.c`; none if it starts with anything else."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    return (node.id, *attributes) if isinstance(node, ast.Name) else ()


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.Assign):
        return [name for target in node.targets for name in _names(target)]
    return _names(node.target) if isinstance(node, ast.AnnAssign) else []


def _names(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def _walk(tree: ast.AST) -> Iterator[tuple[ast.AST, _Place]]:
    waiting = [(tree, _Place(optional=False, local=frozenset()))]
    while waiting:
        node, place = waiting.pop()
        yield node, place
        body: list[ast.stmt] = []
        inner = place
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            body, inner = node.body, place._replace(local=place.local | _local_names(node))
        elif isinstance(node, ast.If | ast.Try) and _is_guard(node):
            body, inner = node.body, place._replace(optional=True)
        for child in ast.iter_child_nodes(node):
            waiting.append((child, inner if child in body else place))


def _local_names(function: ast.AST) -> set[str]:
    bound, declared = set(), set()
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.Global):
            declared.update(node.names)
    return bound - declared


def _is_guard(node: ast.If | ast.Try) -> bool:
    if isinstance(node, ast.If):
        return _chain(node.test)[-1:] == ("TYPE_CHECKING",)
    caught = " ".join(ast.unparse(h.type) if h.type else "Exception" for h in node.handlers)
    return any(name in caught for name in _FORGIVING)


def _imports(node: ast.AST, optional: bool) -> list[Import]:
    def of(module: str, members: list[str], level: int) -> Import:
        line = getattr(node, "lineno", 1)
        return Import(module=module, members=members, level=level, line=line, optional=optional)

    match node:
        case ast.ImportFrom(module, names, level):
            return [of(module or "", [alias.name for alias in names], level)]
        case ast.Import(names):
            return [of(alias.name, [], 0) for alias in names]
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(module)), *_],
        ) if not module.startswith("."):
            return [of(module, [], 0)]
    return []
