"""The HTML pages: articles, indexes, single figures, redirects and the page for a wrong address."""

import posixpath
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from site_builder import urls
from site_builder.problems import Problem
from site_builder.project.files import Project
from site_builder.project.settings import SLOWDOWN, Settings
from site_builder.site.article import Article
from site_builder.site.assets import FONTS, Asset, load_assets, translation
from site_builder.site.chapters import INDEX, Level
from site_builder.site.dialects import Dialects
from site_builder.site.embeds import only
from site_builder.site.links import Linker, data_url, with_files_embedded
from site_builder.site.page import Page
from site_builder.site.plan import NOT_FOUND
from site_builder.site.templates import Templates


class Listed(NamedTuple):
    """An entry of an index. For a chapter, the last three are of all that is below it."""

    article: Article
    versions: object  # As the linker gives them.
    poster: str
    pages: int
    exercises: dict[str, list[str]]  # Their ids, by the uri of their page.


class Surroundings(NamedTuple):
    """All that a page shows beyond its article."""

    python: str = ""  # The markup that lists the runtime's parts.
    card: str = ""  # The uri of the social card.
    previous: Article | None = None
    next: Article | None = None
    sidebar: Sequence[Level] = ()
    listed: Sequence[Listed] = ()
    number: int = 1  # Of this page, among those of one index.
    earlier: str = ""
    later: str = ""
    embeds: Mapping[str, str] = {}  # Uris, by the figure's id.
    mistakes: Sequence[Problem] = ()

    @property
    def has_math(self) -> bool:
        titles = (link.title for level in self.sidebar for link in level.links)
        outlines = [entry.article.outline for entry in self.listed]
        return (
            any(each and each.outline.title_html for each in (self.previous, self.next))
            or any(outline.title_html or outline.summary_html for outline in outlines)
            or any("<math" in title for title in titles)
        )


NOTHING = Surroundings()


class Pages:
    def __init__(
        self, project: Project, settings: Settings, dialects: Dialects, linker: Linker
    ) -> None:
        self.settings, self.linker = settings, linker
        self.assets = load_assets(project)
        self._project, self._dialects = project, dialects
        self._translations: dict[str, Asset | None] = {}

    def page(self, article: Article, embeds: Mapping[str, str] = {}) -> Page:
        addresses = {name: urls.relative(uri, article.uri) for name, uri in embeds.items()}
        texts = self._dialects.texts(article.front)
        return Page(article, self.linker, Templates.of(self._project), texts, addresses)

    def translation(self, article: Article | None) -> Asset | None:
        texts = self._dialects.texts(article.front if article else None)
        if texts.language not in self._translations:
            self._translations[texts.language] = translation(texts)
        return self._translations[texts.language]

    def listing(self, template: str, articles: Sequence[Article], **context: Any) -> str:
        """The feed or the sitemap."""
        return Templates.of(self._project).render(
            template,
            site=self.settings,
            say=self._dialects.texts().say,
            absolute=partial(urls.absolute, site_url=self.settings.url),
            articles=list(map(self.page, articles)),
            **context,
        )

    def article(self, uri: str, article: Article, around: Surroundings) -> str:
        return self._render("article.html", uri, article, around)

    def index(self, uri: str, intro: Article | None, around: Surroundings) -> str:
        return self._render("index.html", uri, intro, around)

    def embed(self, uri: str, article: Article, name: str, python: str) -> str:
        figure = only(article, name)
        around = Surroundings(python if figure.shipment else "")
        return self._render("embed.html", uri, figure, around, is_embed=True)

    def redirect(self, uri: str, article: Article) -> str:
        return self._render("redirect.html", uri, article, NOTHING)

    def not_found(self) -> str:
        """Shown at any depth, so it holds its own styles and looks for the index."""
        home = urls.absolute(INDEX, self.settings.url) if self.settings.url else INDEX
        landmark = self.assets["page"].uri
        context = {"alone": True, "home": home, "landmark": landmark}
        return self._render("404.html", NOT_FOUND, None, NOTHING, **context)

    def export(self, article: Article, python: str, notices: str, *, is_figure: bool) -> str:
        home = urls.absolute(INDEX, self.settings.url) if self.settings.url else ""
        template = "embed.html" if is_figure else "article.html"
        context = {"alone": True, "home": home, "notices": notices, "is_embed": is_figure}
        return self._render(template, article.uri, article, Surroundings(python), **context)

    def _render(
        self, template: str, uri: str, article: Article | None, around: Surroundings, **context: Any
    ) -> str:
        url: Callable[[str], str] = partial(urls.relative, page=uri)
        texts, translated = (
            self._dialects.texts(article.front if article else None),
            self.translation(article),
        )

        def asset(name: str) -> str:
            found = translated if translated and name == "translation" else self.assets[name]
            if not context.get("alone"):
                return url(found.uri)
            data = with_files_embedded(found.data, self._project) if name == "theme" else found.data
            if name == "math":
                for font in (self.assets[each] for each in FONTS):
                    address = data_url(font.uri, font.data).encode()
                    data = data.replace(posixpath.basename(font.uri).encode(), address)
            return data_url(found.uri, data)

        defaults = {
            **around._asdict(),
            "site": self.settings,
            "page": article and self.page(article, around.embeds),
            "previous": around.previous and self.page(around.previous),
            "next": around.next and self.page(around.next),
            "articles": [self.page(entry.article) for entry in around.listed],
            "uri": uri,
            "url": url,
            "absolute": partial(urls.absolute, site_url=self.settings.url),
            "root": urls.root_from(uri),
            "asset": asset,
            "say": texts.say,
            "texts": texts,
            "has_theme": "theme" in self.assets,
            "has_math": bool(article and article.has_math) or around.has_math,
            "folder": posixpath.dirname(uri),
            "seconds": self.settings.time_limit * SLOWDOWN,
            "home": url(INDEX),
            **dict.fromkeys(("alone", "notices", "is_embed"), False),
        }
        return Templates.of(self._project).render(template, **(defaults | context))
