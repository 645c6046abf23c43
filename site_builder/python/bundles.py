"""A set of packages cut into parts, so that a page can start with only those that it uses.

The cuts depend on the packages alone. So pages share their parts, and a reader's cache serves all.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct

from site_builder.python.parts import Part, archive_part, sizes

ALONE_BYTES = 50_000  # A larger file, unless it is Python, is a part by itself.
DEPTH = 2  # Folders below this go with the one that holds them.


class Bundle(Struct, frozen=True):
    listing: Part  # Names every file, and holds none.
    parts: list[Part]
    holders: dict[str, int]  # Which of `parts` has each file.

    def holding(self, paths: Iterable[str]) -> list[Part]:
        return [self.parts[number] for number in sorted({self.holders[path] for path in paths})]


def cut(files: Mapping[str, bytes]) -> Bundle:
    groups: defaultdict[tuple[str, bool], dict[str, bytes]] = defaultdict(dict)
    for path, data in sorted(files.items()):
        groups[_group(path, len(data))][path] = data
    parts = [archive_part("package", group) for group in groups.values()]
    contents = {part.id: sizes(group) for part, group in zip(parts, groups.values(), strict=True)}
    holders = {path: number for number, group in enumerate(groups.values()) for path in group}
    return Bundle(archive_part("package", {}, contents), parts, holders)


def _group(path: str, size: int) -> tuple[str, bool]:
    if size > ALONE_BYTES and not path.endswith((".pyc", ".pyi")):
        return path, False
    folders = posixpath.dirname(path).split("/")
    if "tests" in folders:  # Often larger than what they test, and seldom run.
        return "/".join(folders[: folders.index("tests") + 1]), False
    return "/".join(folders[:DEPTH]), path.endswith((".pyc", ".so"))
