"""An article's links: rewritten as it is converted, and checked once every article is known."""

import base64
import mimetypes
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from site_builder import urls
from site_builder.article import Article, Reference
from site_builder.problems import Problem, nearest
from site_builder.project import Project, is_private

if TYPE_CHECKING:
    from site_builder.markup import Link

UNLINKED = "about:unlinked"  # Stands for a link that a lone file cannot follow.
MAX_SUGGESTIONS = 50  # Each one compares against every name in the site.


def anchor_of(fragment: str) -> str:
    """The id in a fragment, without the step and inputs that may follow a demo's."""
    return unquote(fragment.partition("?")[0].partition("@")[0])


class Linker:
    """Rewrites the URLs in one article for the site."""

    def __init__(self, project: Project, article: Article) -> None:
        self.project, self.article = project, article

    def __call__(self, link: "Link") -> str:
        if not link.url or urls.is_external(link.url):
            return link.url
        target, query, fragment = urls.split(link.url, self.article.source)
        self.article.references.append(Reference(target, fragment, link.line, link.url))
        ending = f"#{fragment}" if fragment else ""
        if target == self.article.source:
            return ending or "#"
        if link.embedded and not urls.is_article(target):
            self.article.reads[target] = self.project.file_digest(target)
            return self.resource(target, query) + ending
        return self.page(urls.page_uri(target), (f"?{query}" if query else "") + ending)

    def resource(self, name: str, query: str) -> str:
        # The version gives a changed image a new URL, so that no cache shows the old one.
        version = f"{query}{'&' if query else ''}v={self.article.reads[name][:8]}"
        return f"{urls.relative(name, self.article.uri)}?{version}"

    def page(self, uri: str, ending: str) -> str:
        return urls.relative(uri, self.article.uri) + ending


class ExportLinker(Linker):
    """Rewrites them for a file that stands alone."""

    def __init__(self, project: Project, article: Article, site_url: str) -> None:
        super().__init__(project, article)
        self.site_url = site_url

    def resource(self, name: str, query: str) -> str:
        holder = self.project.holder(name)
        return data_url(name, Path(holder.files[name]).read_bytes()) if holder else ""

    def page(self, uri: str, ending: str) -> str:
        return urls.absolute(uri, self.site_url) + ending if self.site_url else UNLINKED


def data_url(name: str, data: bytes) -> str:
    # A new table holds Python's own types only; the system's may be wrong.
    kind = mimetypes.MimeTypes().guess_type(quote(name))[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def check_links(
    project: Project,
    pages: Mapping[str, Article],
    drafts: Collection[str],
    generated: Collection[str],
) -> Iterator[Problem]:
    """`pages` holds the articles to be published, by uri; `generated`, the site's other pages."""
    suggestions = MAX_SUGGESTIONS
    for article in pages.values():
        file = project.content.shown(article.source)
        for target, fragment, line, typed in article.references:
            uri, anchor = urls.page_uri(target), anchor_of(fragment) if fragment else ""
            if page := pages.get(uri):
                # With no ids at all, the page has a problem of its own.
                if anchor in ("", "top") or not page.ids or {anchor, unquote(fragment)} & page.ids:
                    continue
                hint = nearest(f"#{anchor}", (f"#{known}" for known in page.ids))
                yield Problem(
                    file, line, f"{page.source} has no heading or anchor #{anchor}.", hint
                )
            elif uri in drafts:
                hint = "Publish the draft, or remove the link."
                yield Problem(file, line, f"{typed} is a draft, so it is not published.", hint)
            elif uri not in generated and not project.holder(uri):
                hint = _why_unpublished(project, target)
                if not hint and (suggestions := suggestions - 1) >= 0:
                    known = (*project.content.files, *project.static.files)
                    spellings = (unquote(urls.relative(name, article.source)) for name in known)
                    hint = nearest(unquote(urls.relative(target, article.source)), spellings)
                yield Problem(
                    file, line, f"There is no {typed.partition('#')[0]} to link to.", hint
                )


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
