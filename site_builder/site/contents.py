"""Decides which files make up the site, and hands each to the output."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from site_builder import urls
from site_builder.output import Output
from site_builder.project.files import Project, digest
from site_builder.project.settings import Settings
from site_builder.python import bundled
from site_builder.python.packages import Packages
from site_builder.python.parts import Listing
from site_builder.python.runtime import Runtime
from site_builder.site import cards, embeds, search
from site_builder.site.article import Article
from site_builder.site.assets import FONTS
from site_builder.site.chapters import INDEX, title_alone
from site_builder.site.freshness import Articles
from site_builder.site.links import Linker
from site_builder.site.notices import notices
from site_builder.site.pages import Listed, Pages, Surroundings
from site_builder.site.plan import ARTICLES_PER_INDEX, FEED, NOT_FOUND, NOTICES, SITEMAP, Plan

FEED_LENGTH = 50
ANSWERS = "assets/answers/"  # `base.html` names it too.


class Contents:
    """`written` holds what each file was last made from, so that the preview can skip most."""

    def __init__(
        self,
        project: Project,
        settings: Settings,
        articles: Articles,
        plan: Plan,
        runtime: Runtime,
        output: Output,
        written: dict[str, object],
    ) -> None:
        self._project, self._settings, self._articles = project, settings, articles
        self._runtime, self._output, self._written = runtime, output, written
        self._plan, self._course = plan, plan.course
        self._linker = Linker(project, plan.resolutions)
        self._pages = Pages(project, settings, articles.dialects, self._linker)
        self._packages: set[Packages] = set()
        self._made: set[str] = set()
        uris = [asset.uri for asset in self._pages.assets.values()]
        self._look = digest(settings, uris, project.templates_digest)

    def write(self) -> None:
        for name, path in self._project.static.files.items():
            self._written.pop(name, None)
            self._output.copy(name, Path(path))
        articles, course = self._plan.articles, self._course
        self._linked_files(articles)
        ordered = list(course.reading_order())
        for previous, article, following in zip(
            [None, *ordered], ordered, [*ordered[1:], None], strict=False
        ):
            around = self._surroundings(article)._replace(previous=previous, next=following)
            if article.uri in course.folders:
                self._index(course.folders[article.uri], article, around)
            else:
                self._page(self._pages.article, article.uri, article, around)
        self._index("", course.intro, self._surroundings(course.intro))
        for uri, article in self._plan.redirects.items():
            self._add(
                uri, partial(_encoded, self._pages.redirect, uri, article), (self._look, article)
            )
        self._search(articles)
        self._extras(ordered, articles)

    def _add(self, uri: str, make: Callable[[], bytes], made_from: object = None) -> None:
        if uri in self._made:
            return
        self._made.add(uri)
        if not (self._written.get(uri, self) == made_from and self._output.keep(uri)):
            self._written.pop(uri, None)
            self._output.add(uri, make())
            self._written[uri] = made_from

    def _page(
        self, render: Callable[..., str], uri: str, article: Article | None, *rest: object
    ) -> None:
        language = self._pages.translation(article)
        if language:
            self._add(language.uri, partial(bytes, language.data))
        # Comparing articles is quick: one that has not changed is the very same object.
        made_from = self._look, language, article, article and self._linker.versions(article), rest
        self._add(uri, partial(_encoded, render, uri, article, *rest), made_from)

    def _surroundings(self, article: Article | None) -> Surroundings:
        if article is None:
            return Surroundings(sidebar=self._course.sidebar(INDEX))
        python = self._python(article)
        for part in article.answers:
            self._add(f"{ANSWERS}{part.id}.js", part.read)
        return Surroundings(
            python,
            self._card(article.poster),
            sidebar=self._course.sidebar(article.uri),
            embeds=self._embeds(article, python) if article.takes_phrases else {},
            mistakes=self._plan.mistakes.get(article.source, ()),
        )

    def _embeds(self, article: Article, python: str) -> dict[str, str]:
        """Publish each demo as a page of its own."""
        uris = {name: embeds.embed_uri(article, name) for name in sorted(article.takes_phrases)}
        uris = {name: uri for name, uri in uris.items() if self._plan.reserve(uri)}
        for name, uri in uris.items():
            self._page(self._pages.embed, uri, article, name, python)
        return uris

    def _linked_files(self, articles: list[Article]) -> None:
        content = self._project.content.files
        targets = {target for article in articles for target in self._linker.targets(article)}
        targets.update(self._course.folders)
        for name in sorted(set(map(urls.page_uri, targets)) & content.keys()):
            self._output.copy(name, Path(content[name]))

    def _python(self, article: Article | None) -> str:
        """Publish what a page needs to run Python, and return the markup that lists it."""
        if not (article and article.shipment):
            return ""
        packages = self._articles.packages(article.front)
        self._packages.update([packages] if packages else [])
        shipment = article.shipment
        first, later = self._runtime.page_parts(
            shipment.content, shipment.library_files, packages, shipment.package_files
        )
        listing = Listing(first, [*later, bundled.library().rest], shipment.imports)
        for part in (*listing.first, *listing.later):
            self._add(part.uri, part.read)
        return listing.page_markup(partial(urls.relative, page=article.uri))

    def _card(self, poster: str) -> str:
        if not (poster and self._settings.url):
            return ""
        uri = cards.card_uri(poster)
        self._add(uri, partial(cards.card, poster, self._project.cache))
        return uri

    def _index(self, folder: str, front: Article | None, around: Surroundings) -> None:
        """The site's or a chapter's list of pages, of which the first is under its own text."""
        uris, entries = self._plan.index_uris(folder), self._course.entries[folder]
        render = self._pages.article if folder else self._pages.index
        for number, uri in enumerate(uris, 1):
            shown = entries[(number - 1) * ARTICLES_PER_INDEX : number * ARTICLES_PER_INDEX]
            listed = list(map(self._listed, shown))
            poster = next((entry.poster for entry in listed if entry.poster), "")
            around = around._replace(
                card=around.card or self._card(poster),
                listed=listed,
                number=number,
                earlier=uris[number - 2] if number > 1 else "",
                later=uris[number] if number < len(uris) else "",
            )
            self._index_page(render, uri, front, around)
            if front and number == 1:
                self._index_page(render, front.uri, front, around)  # A README's own address.
            around = around._replace(python="", mistakes=())
            front = title_alone(front) if front and folder else None

    def _index_page(
        self, render: Callable[..., str], uri: str, front: Article | None, around: Surroundings
    ) -> None:
        """One that nobody wrote gives way to an author's own HTML."""
        is_written = uri == INDEX or (front and front.key and front.uri == uri)
        if is_written or not self._project.holder(uri):
            self._page(render, uri, front, around)

    def _listed(self, entry: Article) -> Listed:
        folder = self._course.folders.get(entry.uri)
        below = list(self._course.reading_order(folder)) if folder else []
        exercises = {each.uri: each.exercises for each in (entry, *below) if each.exercises}
        poster = next((each.poster for each in (entry, *below) if each.poster), "")
        versions = entry.referring_summary and self._linker.versions(entry)
        return Listed(entry, versions, poster, len(below), exercises)

    def _search(self, articles: list[Article]) -> None:
        uris = []
        for group in search.search_groups(articles):
            name = digest([article.outline.search_digest for article in group])[:12]
            uris.append(f"assets/search/{name}.js")
            self._add(uris[-1], partial(search.search_file, group))
        self._output.add(search.LIST, search.search_list(uris))

    def _extras(self, listed: list[Article], articles: list[Article]) -> None:
        wanted = {"style", "theme", "icon", "page", "search"}
        wanted |= (
            {"player", "editor"} if any(article.has_figures for article in articles) else set()
        )
        wanted |= {"progress"} if any(article.exercises for article in articles) else set()
        wanted |= {"math", *FONTS} if any(article.has_math for article in articles) else set()
        for name, asset in self._pages.assets.items():
            if name in wanted:
                self._add(asset.uri, partial(bytes, asset.data))
        self._output.add(".nojekyll", b"")
        self._output.add(NOTICES, notices(self._packages).encode())
        extras: dict[str, Callable[[], str]] = {NOT_FOUND: self._pages.not_found}
        if self._settings.url:
            render = self._pages.listing
            # Atom requires a date for each entry.
            dated = [article for article in listed if article.front.date]
            newest = sorted(dated, key=lambda article: str(article.front.date), reverse=True)
            extras[FEED] = partial(render, FEED, articles=newest[:FEED_LENGTH])
            extras[SITEMAP] = partial(
                render, SITEMAP, articles=listed, indexes=self._plan.index_uris("")
            )
        for uri, make in extras.items():
            if uri not in self._project.static.files:  # The author's own takes its place.
                # The 404 page holds the theme's files, which may have changed.
                made_from = (
                    object() if uri == NOT_FOUND else (self._look, listed, self._plan.resolutions)
                )
                self._add(uri, partial(_encoded, make), made_from)


def _encoded(render: Callable[..., str], *arguments: object) -> bytes:
    return render(*arguments).encode(errors="replace")
