"""Which pages a site has, at which addresses, and what is wrong with it."""

import posixpath
from collections.abc import Iterator, Sequence

from site_builder import urls
from site_builder.problems import Problem
from site_builder.project.files import Project, is_private
from site_builder.project.notebooks import in_cells
from site_builder.project.settings import Settings
from site_builder.site.article import Article
from site_builder.site.chapters import INDEX, Course
from site_builder.site.embeds import embed_uri
from site_builder.site.resolving import Resolution, Resolver

NOT_FOUND = "404.html"
NOTICES = "notices.txt"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
ARTICLES_PER_INDEX = 40
OURS = "a page that Stepthrough makes"


def index_uri(folder: str, number: int) -> str:
    return posixpath.join(folder, f"index-{number}.html" if number > 1 else INDEX)


class Plan:
    """An article that may be a draft is left out unless `drafts`, but its mistakes count."""

    def __init__(
        self, project: Project, settings: Settings, everything: Sequence[Article], *, drafts: bool
    ) -> None:
        self._project = project
        self.mistakes: dict[str, list[Problem]] = {}  # By source, for articles that have any.
        self.redirects: dict[str, Article] = {}
        self._taken = dict.fromkeys((NOT_FOUND, NOTICES), OURS)
        wanted = [each for each in everything if drafts or not each.front.draft]
        for article in wanted:
            self._note(article, *article.problems)
        self.articles = [
            each
            for each in wanted
            if (drafts or not each.may_be_draft) and self._claim(each.uri, each, 0)
        ]
        self.course = Course(self.articles, settings.order, settings.titles)
        generated = {NOT_FOUND, NOTICES, *([FEED, SITEMAP] if settings.url else ())}
        for folder in ("", *self.course.fronts):
            generated.update(self._claim_indexes(folder))
        for article in self.articles:
            self._claim_aliases(article)
        published = {each.uri for each in self.articles}
        unpublished = [each for each in everything if each.uri not in published]
        generated.update(self.redirects)
        generated.update(embed_uri(a, name) for a in self.articles for name in a.takes_phrases)
        resolver = Resolver(project, self.articles, unpublished, generated, self.course.fronts)
        self.resolutions: dict[str, Resolution] = {}
        for article in self.articles:
            resolution = self.resolutions[article.source] = resolver.resolve(article)
            self._note(article, *resolution.broken.values())

    @property
    def problems(self) -> list[Problem]:
        return [problem for problems in self.mistakes.values() for problem in problems]

    def index_uris(self, folder: str) -> list[str]:
        count = -(-len(self.course.entries[folder]) // ARTICLES_PER_INDEX)
        return [index_uri(folder, number + 1) for number in range(count or 1)]

    def reserve(self, uri: str) -> bool:
        """For a page that can be done without. Says whether the address was free."""
        is_free = uri.casefold() not in self._taken and not self._project.holder(uri)
        self._taken.setdefault(uri.casefold(), OURS)
        return is_free

    def _note(self, article: Article, *problems: Problem) -> None:
        file = self._project.content.shown(article.source)
        for problem in problems:
            placed = in_cells(problem, article.cell_lines) if problem.file == file else problem
            self.mistakes.setdefault(article.source, []).append(placed)

    def _claim(self, uri: str, article: Article, line: int) -> bool:
        file = self._project.content.shown(article.source)
        if other := self._taken.get(uri.casefold()):
            self._note(
                article,
                Problem(file, line, f"{uri} would take the place of {other}.", "Rename it."),
            )
        else:
            self._taken[uri.casefold()] = f"the page for {file}"
        return not other

    def _claim_indexes(self, folder: str) -> Iterator[str]:
        for number, uri in enumerate(self.index_uris(folder)):
            if not self.reserve(uri) and number:
                for article in (each for each in self.articles if each.uri.casefold() == uri):
                    self._taken[uri] = OURS
                    self._claim(uri, article, 0)
            yield uri

    def _claim_aliases(self, article: Article) -> None:
        for alias in article.front.aliases:
            line, target = article.front.lines["aliases"], urls.split(alias, article.source)[0]
            uri = urls.page_uri(target)
            uri += "" if uri.endswith((".html", ".htm")) else ".html"
            if urls.is_external(alias) or any(map(is_private, uri.split("/"))):
                file = self._project.content.shown(article.source)
                self._note(
                    article, Problem(file, line, f"The alias {alias} is no address in this site.")
                )
                continue
            if holder := self._project.holder(uri):
                self._taken.setdefault(uri.casefold(), holder.shown(uri))
            if self._claim(uri, article, line):
                self.redirects[uri] = article
