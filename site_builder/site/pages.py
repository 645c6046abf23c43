"""The HTML pages: articles, the index and the page for a wrong address."""

import posixpath
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from site_builder import urls
from site_builder.project.files import Project
from site_builder.project.settings import SLOWDOWN, Settings
from site_builder.site.article import Article
from site_builder.site.assets import load_assets
from site_builder.site.links import Linker, data_url, with_files_embedded
from site_builder.site.page import Page
from site_builder.site.templates import Templates

INDEX = "index.html"
NOT_FOUND = "404.html"
NOTICES = "notices.txt"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
ARTICLES_PER_INDEX = 40


def index_uri(number: int) -> str:
    return f"index-{number}.html" if number > 1 else INDEX


class Pages:
    def __init__(self, project: Project, settings: Settings, linker: Linker) -> None:
        self.settings, self.linker = settings, linker
        self.assets = load_assets(project)
        self._project = project

    def page(self, article: Article) -> Page:
        return Page(article, self.linker, Templates.of(self._project))

    def listing(self, template: str, articles: Sequence[Article], **context: Any) -> str:
        """The feed or the sitemap."""
        return Templates.of(self._project).render(
            template,
            site=self.settings,
            absolute=partial(urls.absolute, site_url=self.settings.url),
            articles=list(map(self.page, articles)),
            **context,
        )

    def article(
        self, article: Article, python: str, card: str, **neighbours: Article | None
    ) -> str:
        """`python` lists the runtime's parts, and `card` is the uri of the social card."""
        around = {name: other and self.page(other) for name, other in neighbours.items()}
        return self._render(
            "article.html", article.uri, article, python=python, card=card, **around
        )

    def index(
        self,
        number: int,
        last: int,
        listed: Sequence[Article],
        intro: Article | None,
        python: str,
        card: str,
    ) -> str:
        earlier = index_uri(number - 1) if number > 1 else ""
        later = index_uri(number + 1) if number < last else ""
        return self._render(
            "index.html",
            index_uri(number),
            intro,
            articles=list(map(self.page, listed)),
            number=number,
            earlier=earlier,
            later=later,
            python=python,
            card=card,
        )

    def not_found(self) -> str:
        """Shown at any depth, so it holds its own styles and looks for the index."""
        home = urls.absolute(INDEX, self.settings.url) if self.settings.url else INDEX
        landmark = self.assets["page"].uri
        return self._render("404.html", NOT_FOUND, None, alone=True, home=home, landmark=landmark)

    def export(self, article: Article, python: str, notices: str) -> str:
        home = urls.absolute(INDEX, self.settings.url) if self.settings.url else ""
        return self._render(
            "article.html",
            article.uri,
            article,
            alone=True,
            home=home,
            python=python,
            notices=notices,
        )

    def _render(self, template: str, uri: str, article: Article | None, **context: Any) -> str:
        url: Callable[[str], str] = partial(urls.relative, page=uri)

        def asset(name: str) -> str:
            found = self.assets[name]
            if not context.get("alone"):
                return url(found.uri)
            is_theme = name == "theme"
            data = with_files_embedded(found.data, self._project) if is_theme else found.data
            return data_url(found.uri, data)

        defaults = {
            "site": self.settings,
            "page": article and self.page(article),
            "uri": uri,
            "url": url,
            "absolute": partial(urls.absolute, site_url=self.settings.url),
            "root": urls.root_from(uri),
            "asset": asset,
            "has_theme": "theme" in self.assets,
            "folder": posixpath.dirname(uri),
            "seconds": self.settings.time_limit * SLOWDOWN,
            "home": url(INDEX),
            "alone": False,
            **dict.fromkeys(("python", "card", "notices", "previous", "next")),
        }
        return Templates.of(self._project).render(template, **(defaults | context))
