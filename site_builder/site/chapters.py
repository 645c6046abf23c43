"""A site's pages as a tree of chapters, and what each page shows of that tree."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from site_builder import urls
from site_builder.project.front_matter import FrontMatter
from site_builder.site.article import Article, Outline

INDEX = "index.html"
SHOWN_SIBLINGS = 40  # At each level of the sidebar, so that no page lists all pages.


class Link(NamedTuple):
    uri: str
    title: str  # As HTML.
    is_chapter: bool = False


class Level(NamedTuple):
    """The pages around one on the way to the present page."""

    front: Link
    links: tuple[Link, ...]
    chosen: str  # The uri of the one that leads on.
    before: int  # How many are left out.
    after: int


class Course:
    """A chapter stands in its parent as its front page, which is made up if there is none."""

    def __init__(
        self, articles: Sequence[Article], order: Sequence[str], titles: Mapping[str, str]
    ) -> None:
        self.intro = next((each for each in articles if each.uri == INDEX), None)
        self.fronts = _fronts(articles, titles)  # By folder.
        self.folders = {front.uri: folder for folder, front in self.fronts.items()}
        self.entries: defaultdict[str, list[Article]] = defaultdict(list)  # By folder.
        for article in articles:
            if article is not self.intro and article.uri not in self.folders:
                self.entries[article.source.rpartition("/")[0]].append(article)
        for folder, front in self.fronts.items():
            self.entries[posixpath.dirname(folder)].append(front)
        ranks = _ranks(order)

        def place(entry: Article) -> tuple[int, list[str | int], str]:
            path = self.folders.get(entry.uri, entry.source)
            return ranks.get(path, len(order)), _natural_name(path), path

        self._links: dict[str, tuple[Link, ...]] = {}
        self._heads = {"": Link(INDEX, "")} | {f: self._link(a) for f, a in self.fronts.items()}
        self._places: dict[str, tuple[str, int]] = {}
        for folder, entries in self.entries.items():
            entries.sort(key=place)
            if self.fronts:
                self._links[folder] = tuple(map(self._link, entries))
                self._places |= {entry.uri: (folder, at) for at, entry in enumerate(entries)}

    def reading_order(self, folder: str = "") -> Iterator[Article]:
        for entry in self.entries[folder]:
            yield entry
            if entry.uri in self.folders:
                yield from self.reading_order(self.folders[entry.uri])

    def sidebar(self, uri: str) -> list[Level]:
        """From the top down. A flat site has none."""
        if not self.fronts:
            return []
        own = self.folders.get(uri, "" if uri == INDEX else None)
        levels = [] if own is None else [self._level(own, 0, "")]
        while uri in self._places:
            folder, at = self._places[uri]
            levels.append(self._level(folder, at, uri))
            uri = levels[-1].front.uri
        return levels[::-1]

    def _level(self, folder: str, at: int, chosen: str) -> Level:
        links = self._links.get(folder, ())
        start = max(0, min(at - SHOWN_SIBLINGS // 2, len(links) - SHOWN_SIBLINGS))
        shown = links[start : start + SHOWN_SIBLINGS]
        return Level(self._heads[folder], shown, chosen, start, len(links) - start - len(shown))

    def _link(self, entry: Article) -> Link:
        title = entry.outline.title_html or escape(entry.outline.title)
        return Link(entry.uri, title, entry.uri in self.folders)


def default_title(source: str, titles: Mapping[str, str]) -> str:
    """For a page with no title of its own. A chapter's front page is named after its folder."""
    folder, stem = posixpath.split(posixpath.splitext(source)[0])
    if not folder or stem.lower() not in ("index", "readme"):
        return titles.get(source, stem)
    return titles.get(folder) or titles.get(source) or _folder_title(folder)


def _folder_title(folder: str) -> str:
    words = re.sub("[-_]+", " ", posixpath.basename(folder))
    return re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), words, count=1)


def title_alone(front: Article) -> Article:
    """For the later pages of a long chapter's list."""
    outline = Outline(front.outline.title, title_html=front.outline.title_html)
    return Article(front.source, front.uri, front.front, outline=outline, has_math=front.has_math)


def _fronts(articles: Sequence[Article], titles: Mapping[str, str]) -> dict[str, Article]:
    folders: set[str] = set()
    named: dict[tuple[str, str], Article] = {}
    for article in articles:
        folder, _, name = article.uri.rpartition("/")
        named[folder, name if name == INDEX else name.lower()] = article
        while folder and folder not in folders:
            folders.add(folder)
            folder = posixpath.dirname(folder)
    return {
        folder: named.get((folder, INDEX))
        or named.get((folder, "readme.html"))
        or _blank(folder, titles)
        for folder in sorted(folders)
    }


def _blank(folder: str, titles: Mapping[str, str]) -> Article:
    source = f"{folder}/index.md"
    outline = Outline(default_title(source, titles))
    return Article(source, f"{folder}/{INDEX}", FrontMatter(), outline=outline)


def _ranks(order: Sequence[str]) -> dict[str, int]:
    """A folder that is not named comes where the first of its pages is."""
    ranks: dict[str, int] = {}
    for rank, path in enumerate(order):
        while path and path not in ranks:
            ranks[path], path = rank, posixpath.dirname(path)
    return ranks


@lru_cache(maxsize=20_000)
def _natural_name(path: str) -> list[str | int]:
    return urls.natural(posixpath.basename(path))
