"""What of the content folder goes to the browser."""

import glob
import posixpath
from collections.abc import Iterable

from site_builder import urls
from site_builder.execute.content import Content, Sighting, Watcher
from site_builder.problems import BuildError, Problem
from site_builder.project.manuscript import Manuscript
from site_builder.python.parts import NOWHERE, Part, archive_part

MAX_SHIPPED_BYTES = 50_000_000


def listed_files(manuscript: Manuscript, watcher: Watcher) -> tuple[set[str], list[Problem]]:
    """Those that the front matter names. No wildcard takes in a draft's Python."""
    names, problems = set(), []
    folder = glob.escape(posixpath.dirname(manuscript.source))
    own_module = urls.module_of(manuscript.source)
    for pattern in manuscript.front.files:
        matches = watcher.matches(posixpath.join(folder, pattern))
        if not matches:
            line = manuscript.front.lines["files"]
            problems.append(Problem(manuscript.file, line, f"No file matches {pattern}."))
        for name in matches:
            is_swept_up = glob.has_magic(pattern) and name.endswith(".py") and name != own_module
            if not (is_swept_up and watcher.is_draft(name)):
                names.add(name)
    return names, problems


def content_part(
    manuscript: Manuscript,
    content: Content,
    watcher: Watcher,
    names: set[str],
    sightings: Iterable[Sighting],
) -> Part | None:
    """The files `names`. Others that code has only come across go as a name and a size."""
    for name in sorted(filter(urls.is_article, names - {manuscript.source})):
        if watcher.is_draft(name):
            message = f"Its Python uses the draft {name}, which would be published with it."
            raise BuildError(Problem(manuscript.file, 0, message))
    if sum(map(content.size, names)) > MAX_SHIPPED_BYTES:
        message = f"Its Python and data are over the limit of {MAX_SHIPPED_BYTES:,} bytes."
        raise BuildError(Problem(manuscript.file, 0, message, "Use smaller data."))

    sizes: dict[str, int] = {}
    for seen in sorted(sightings):  # What was found comes before its size.
        if seen.kind == "find" and seen.found and seen.path not in names:
            sizes[seen.path + "/" * (seen.found == "folder")] = 0
        elif seen.kind == "size" and seen.path in sizes:
            sizes[seen.path] = int(seen.found)
    # The kernel makes the article's own folder.
    own = f"{posixpath.dirname(manuscript.source)}/"
    sizes = {
        path: size for path, size in sizes.items() if not (path[-1] == "/" and own.startswith(path))
    }
    if not (names or sizes):
        return None
    files = {name: watcher.read(name) for name in names}
    return archive_part("content", files, {NOWHERE: sizes} if sizes else None)
