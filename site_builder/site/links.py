"""Where an article's links lead, and whether all of them lead somewhere."""

import base64
import re
from collections.abc import Collection, Iterator, Mapping
from html import escape
from pathlib import Path
from urllib.parse import unquote

from site_builder import urls
from site_builder.markup.tree import Address, Url
from site_builder.problems import Problem, nearest
from site_builder.project.files import Project, is_private
from site_builder.site.article import Article
from site_builder.site.media import media_type

CSS_URL = re.compile(r'url\((?:"(?P<quoted>[^"]+)"|(?P<bare>[^")]+))\)')
MAX_SUGGESTIONS = 50  # Each one compares against every name in the site.


class Linker:
    """Writes an article's URLs for the site."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def attribute(self, address: Address, article: Article) -> str:
        """As HTML, after a space; "" for a link that cannot be followed from here."""
        match address.pieces:
            case [Url(target=article.source, fragment=fragment)] if urls.is_phrase(fragment):
                if urls.anchor_of(fragment) in article.takes_phrases:
                    # Without the player the phrase is still a working link to the demo.
                    anchor, settings = map(escape, re.split("(?=[?@])", fragment, maxsplit=1))
                    return f' {address.name}="#{anchor}" data-sets="{settings}"'
        value = "".join(
            [p if isinstance(p, str) else self._url(p, article) for p in address.pieces]
        )
        return value and f' {address.name}="{escape(value)}"'

    def versions(self, article: Article) -> list[str]:
        """Changes when the article's HTML would, though the article has not."""
        return [self.project.file_digest(url.target) for url in article.urls if url.embedded]

    def _url(self, url: Url, article: Article) -> str:
        ending = f"#{url.fragment}" if url.fragment else ""
        if url.target == article.source:
            return ending or "#"
        if url.embedded and not urls.is_article(url.target):
            return self.resource(url, article) + ending
        query = f"?{url.query}" if url.query else ""
        return self.page(urls.page_uri(url.target), query + ending, article)

    def resource(self, url: Url, article: Article) -> str:
        # The version gives a changed image a new URL, so that no cache shows the old one.
        version = f"v={self.project.file_digest(url.target)[:8]}"
        query = f"{url.query}&{version}" if url.query else version
        return f"{urls.relative(url.target, article.uri)}?{query}"

    def page(self, uri: str, ending: str, article: Article) -> str:
        return urls.relative(uri, article.uri) + ending


class ExportLinker(Linker):
    """Writes them for a file that stands alone."""

    def __init__(self, project: Project, site_url: str) -> None:
        super().__init__(project)
        self.site_url = site_url

    def resource(self, url: Url, article: Article) -> str:
        holder = self.project.holder(url.target)
        return data_url(url.target, Path(holder.files[url.target]).read_bytes()) if holder else ""

    def page(self, uri: str, ending: str, article: Article) -> str:
        return urls.absolute(uri, self.site_url) + ending if self.site_url else ""


def data_url(name: str, data: bytes) -> str:
    return f"data:{media_type(name)};base64,{base64.b64encode(data).decode()}"


def with_files_embedded(css: bytes, project: Project) -> bytes:
    """Minified CSS, with each file of static/ that it names as a data URL."""

    def embedded(found: re.Match[str]) -> str:
        name, _, fragment = urls.split(found["quoted"] or found["bare"], "")
        if urls.is_external(found["quoted"] or found["bare"]) or name not in project.static.files:
            return found[0]
        address = data_url(name, Path(project.static.files[name]).read_bytes())
        return f'url("{address}{fragment and "#"}{fragment}")'

    return CSS_URL.sub(embedded, css.decode()).encode()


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
        for url in article.urls:
            target, fragment, line, typed = url.target, url.fragment, url.line, url.typed
            uri, anchor = urls.page_uri(target), urls.anchor_of(fragment) if fragment else ""
            if page := pages.get(uri):
                is_unread = page.problems and not page.ids
                if anchor in ("", "top") or is_unread or {anchor, unquote(fragment)} & page.ids:
                    continue
                known = (f"#{name}" for name in page.ids)
                hint = nearest(f"#{anchor}", known) if (suggestions := suggestions - 1) >= 0 else ""
                yield Problem(
                    file, line, f"{page.source} has no heading or anchor #{anchor}.", hint
                )
            elif uri in drafts:
                hint = "Publish the draft, or remove the link."
                yield Problem(file, line, f"{typed} is a draft, so it is not published.", hint)
            elif uri not in generated and not project.holder(uri):
                hint = _why_unpublished(project, target)
                if not hint and (suggestions := suggestions - 1) >= 0:
                    names = (*project.content.files, *project.static.files)
                    spellings = (unquote(urls.relative(name, article.source)) for name in names)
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
