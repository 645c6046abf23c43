"""Which files an article's Python depends on, and which of them the browser gets."""

import glob
import posixpath
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from site_builder import urls
from site_builder.article import Article
from site_builder.execution.process import toolkit_folder
from site_builder.problems import Problem, nearest
from site_builder.project import Folder
from site_builder.reading.front_matter import split_front_matter

CLOCK_TICK_NS = 20_000_000  # File times lag the clock by about this much at most.


def own_files(
    content: Folder,
    opened: Iterable[str],
    place: tuple[str, int],
    problems: list[Problem],
    *,
    live: bool,
) -> set[str]:
    """The project's files among those opened. Others would go unwatched, and be missing later."""
    names = set()
    for path in map(Path, opened):
        inside = path.is_relative_to(content.path)
        name = (
            unicodedata.normalize("NFC", path.relative_to(content.path).as_posix())
            if inside
            else ""
        )
        if name in content.files:
            names.add(name)
        elif path.is_file() and not _belongs_to_python(path, live=live):
            message = f"This reads {name or path}, which is not one of the content folder's files"
            message += ", so it will not exist in the browser." if live else "."
            # A file system that ignores case opens names that the browser's will not.
            alike = [known for known in content.files if known.casefold() == name.casefold()]
            hint = (
                nearest(name, alike)
                or "Keep data beside the article, in a file that is not hidden."
            )
            problems.append(Problem(*place, message, hint))
    return names


def _belongs_to_python(path: Path, *, live: bool) -> bool:
    if "zoneinfo" in path.parts:
        return not live  # The browser has no time zones.
    toolkit = (toolkit_folder() / name for name in ("stepthrough", "graphsearch"))
    return (
        path.suffix == ".pyc"
        or path.name == "mime.types"
        or ".stepthrough" in path.parts
        or any(map(path.is_relative_to, (Path(sys.base_prefix), *toolkit)))
    )


def listed_files(content: Folder, article: Article, problems: list[Problem]) -> set[str]:
    """Those that the front matter names."""
    names, folder = set(), posixpath.dirname(article.source)
    for pattern in article.front.files:
        found = glob.glob(pattern, root_dir=content.path / folder, recursive=True)
        paths = (posixpath.normpath(Path(folder, match).as_posix()) for match in found)
        matches = {unicodedata.normalize("NFC", path) for path in paths} & content.files.keys()
        if not matches:
            line = article.front.lines["files"]
            problems.append(
                Problem(content.shown(article.source), line, f"No file matches {pattern}.")
            )
        names |= matches
    return names


def shipped_drafts(content: Folder, article: Article, shipped: Iterable[str]) -> Iterator[Problem]:
    for name in filter(urls.is_article, shipped):
        if name != article.source and split_front_matter(content.text(name), name)[0].draft:
            message = f"Its Python uses the draft {name}, which would be published with it."
            yield Problem(content.shown(article.source), 0, message)


def digest_as_read(content: Folder, name: str, began_ns: int) -> str:
    """A file saved during the run may have been read before that, so it matches nothing."""
    digest = content.digest(name)
    changed = Path(content.files[name]).stat().st_mtime_ns > began_ns - CLOCK_TICK_NS
    return "changed" if changed else digest
