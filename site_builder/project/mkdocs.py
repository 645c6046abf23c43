"""The `nav` of a mkdocs.yml, where many of a MkDocs site's pages have their only title."""

import posixpath
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import yaml

from site_builder.problems import BuildError, Problem
from site_builder.urls import is_article, is_notebook


class Nav(NamedTuple):
    order: list[str]
    titles: dict[str, str]  # Of pages and of folders, by path.


@lru_cache(maxsize=1)
def read_nav(text: str, file: str) -> Nav:
    """The file is only parsed, so that its tags for Python's objects mean nothing."""
    nav = Nav([], {})
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        for name, node in root.value if isinstance(root, yaml.MappingNode) else ():
            if name.value == "nav":
                _read_entry(node, "", nav, set())
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"This is not valid YAML: {getattr(error, 'problem', 'it cannot be read')}."
        hint = "Its nav gives pages their titles and order. Mend it, or delete it."
        raise BuildError(Problem(file, mark.line + 1 if mark else 0, message, hint)) from None
    return nav


def _read_entry(node: yaml.Node, title: str, nav: Nav, seen: set[yaml.Node]) -> None:
    if node in seen:  # An alias.
        return
    seen.add(node)
    if isinstance(node, yaml.MappingNode):
        for name, below in node.value:
            _read_entry(below, name.value if isinstance(name.value, str) else "", nav, seen)
    elif isinstance(node, yaml.SequenceNode):
        first = len(nav.order)
        for below in node.value:
            _read_entry(below, "", nav, seen)
        folders = [posixpath.dirname(path) for path in nav.order[first:]]
        if title and folders:  # Of two sections for one folder, the outer one is read last.
            nav.titles[posixpath.commonpath(folders)] = title
    elif (is_article(node.value) or is_notebook(node.value)) and "://" not in node.value:
        path = posixpath.normpath(unicodedata.normalize("NFC", node.value).lstrip("/"))
        nav.order.append(path)
        if title:
            nav.titles.setdefault(path, title)
