"""Where each link and reference leads, now that the whole site is known."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from urllib.parse import unquote

from msgspec import Struct, structs

from site_builder import urls
from site_builder.markup.text import plain_text
from site_builder.markup.tree import Heading, Label, Reference, Url, static_html, walk
from site_builder.problems import Problem, nearest
from site_builder.project.files import Project, is_private
from site_builder.site.article import Article

MAX_SUGGESTIONS = 50  # Each one compares against every name in the site.


class Resolution(Struct):
    """Of one article. A link that is not in it leads just where it says."""

    moved: dict[Url, Url] = {}
    labels: dict[str, tuple[str, str, Label]] = {}  # After the uri and the title of its page.
    broken: dict[Url | str, Problem] = {}  # Links, and the names in references.


class Resolver:
    """`pages` are to be published, and `unpublished` not. `generated` has the other pages' uris."""

    def __init__(
        self,
        project: Project,
        pages: Iterable[Article],
        unpublished: Iterable[Article],
        generated: Collection[str],
        fronts: Mapping[str, Article],
    ) -> None:
        self._project, self._generated = project, generated
        self._pages = {page.uri: page for page in pages}
        self._sources = {
            page.source for page in self._pages.values() if urls.is_article(page.source)
        }
        self._unpublished = {page.uri: page for page in unpublished}
        everything = (*self._pages.values(), *self._unpublished.values())
        self._elsewhere = {p.source: p.uri for p in everything if urls.is_notebook(p.source)}
        self._elsewhere |= {f"{folder}/index.md": page.uri for folder, page in fronts.items()}
        self._suggestions = MAX_SUGGESTIONS
        self._spellings: dict[str, dict[str, str]] = {}  # By uri.

    def resolve(self, article: Article) -> Resolution:
        resolution, file = Resolution(), self._project.content.shown(article.source)
        sources = self._sources
        for url in [url for url in article.urls if url.fragment or url.target not in sources]:
            found = self._follow(url)
            if isinstance(found, tuple) and (sibling := self._sibling(url, article.source)):
                found = self._follow(sibling)
            if isinstance(found, tuple):
                resolution.broken[url] = Problem(file, url.line, *found)
            elif found is not url:
                resolution.moved[url] = found
        for reference in article.references:
            homes = self._homes(reference, article)
            if len(homes) == 1:
                resolution.labels[reference.name] = (
                    homes[0].uri,
                    homes[0].outline.title,
                    homes[0].labels[reference.name],
                )
            else:
                problem = Problem(file, reference.line, *self._why_unclear(reference, homes))
                resolution.broken.setdefault(reference.name, problem)
        return resolution

    def _follow(self, url: Url) -> Url | tuple[str, str]:
        """The same link, one that it stands for, or a message and a hint."""
        uri = urls.page_uri(url.target)
        if uri not in self._pages and (meant := self._meant(url.target, uri)) != uri:
            uri, url = meant, structs.replace(url, target=meant)
        if page := self._pages.get(uri):
            return self._to_anchor(url, page) if url.fragment else url
        if page := self._unpublished.get(uri):
            hint = "Publish the draft, or remove the link."
            message = f"{url.typed} is a draft, so it is not published."
            return (message, hint) if page.front.draft else url
        if uri in self._generated or self._project.holder(uri):
            return url
        hint = _why_unpublished(self._project, url.target)
        return f"There is no {url.typed.partition('#')[0]} to link to.", hint or self._near(url)

    def _sibling(self, url: Url, source: str) -> Url | None:
        """MkDocs serves each page as a folder, so there `../two/` is the page beside this one."""
        target = urls.split(url.typed.removeprefix("../"), source)[0]
        uri = self._meant(target, urls.page_uri(target))
        is_such = url.typed.startswith("../") and not urls.is_article(url.typed.partition("#")[0])
        return structs.replace(url, target=uri) if is_such and uri in self._pages else None

    def _meant(self, target: str, uri: str) -> str:
        """As on MkDocs, `name/` and `name` may each be a page or a folder."""
        if target in self._elsewhere:
            return self._elsewhere[target]
        if self._project.holder(uri):
            return uri
        stem = target.removesuffix("/index.md")
        page = f"{stem}.html" if f"{stem}.html" in self._pages else uri
        return self._elsewhere.get(f"{stem}/index.md", page)

    def _to_anchor(self, url: Url, page: Article) -> Url | tuple[str, str]:
        anchor = urls.anchor_of(url.fragment)
        is_unread = not page.ids and (page.problems or not page.key)
        if anchor in ("", "top") or is_unread or {anchor, unquote(url.fragment)} & page.ids:
            return url
        if page.uri not in self._spellings:
            self._spellings[page.uri] = _other_spellings(page)
        if meant := self._spellings[page.uri].get(unquote(url.fragment)):
            return structs.replace(url, fragment=meant)
        hint = self._nearest(f"#{anchor}", (f"#{name}" for name in page.ids))
        return f"{page.source} has no heading or anchor #{anchor}.", hint

    @cached_property
    def _labelled(self) -> dict[str, list[Article]]:
        found = defaultdict(list)
        for page in self._pages.values():
            for name in page.labels:
                found[name].append(page)
        return dict(found)

    def _homes(self, reference: Reference, article: Article) -> list[Article]:
        is_own = reference.name in article.labels
        return [article] if is_own else self._labelled.get(reference.name, [])

    def _why_unclear(self, reference: Reference, homes: list[Article]) -> tuple[str, str]:
        name = reference.name
        if homes:
            pages = f"{homes[0].source} and {homes[1].source}"
            return f"Both {pages} have something called {name}.", "Rename one."
        escape = "" if reference.form else r"For a plain @, write \@."
        return f"Nothing numbered is called {name}.", self._nearest(name, self._labelled) or escape

    def _near(self, url: Url) -> str:
        """In the form that the link has: from the root, or from its page."""
        project, typed = self._project, unquote(url.typed.partition("#")[0])
        close = self._nearest(url.target, (*project.content.files, *project.static.files))
        name = close.removeprefix("Did you mean ").removesuffix("?")
        way = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{url.target}"))
        meant = posixpath.normpath(posixpath.join(posixpath.dirname(typed), way))
        return close and f"Did you mean {meant}?"

    def _nearest(self, name: str, known: Iterable[str]) -> str:
        self._suggestions -= 1
        return nearest(name, known) if self._suggestions >= 0 else ""


def _other_spellings(page: Article) -> dict[str, str]:
    """The ids of its headings, by the anchors that MkDocs or Jupyter would give them."""
    from markdown.extensions.toc import slugify, unique  # Few builds need it.

    spellings, used = {}, set[str]()
    for node in walk([page.title or "", *page.body]):
        if isinstance(node, Heading):
            text = plain_text(static_html(node.children))
            spellings[unique(slugify(text, "-"), used)] = node.id
            if urls.is_notebook(page.source):
                spellings.setdefault(text.replace(" ", "-"), node.id)
    return spellings


def _why_unpublished(project: Project, target: str) -> str:
    path = project.content.path / target
    if target in project.static.files:
        return "A link to Markdown means its page, and static/ has none. Give it another ending."
    if target.startswith("../"):
        return "It lies outside the content folder. Move it inside."
    if any(map(is_private, target.split("/"))):
        return "Hidden files and backups are never published. Rename it."
    if path.exists() and path.resolve() != path.absolute():
        return "It is reached through a link that is not followed. Copy it into the content folder."
    return ""
