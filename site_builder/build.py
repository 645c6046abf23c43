"""A build from start to finish: read, run, check, write."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from site_builder.execute.hosts import Hosts
from site_builder.output import Output
from site_builder.problems import BuildError, Problem
from site_builder.project.files import Project
from site_builder.project.settings import read_settings
from site_builder.python.runtime import Runtime
from site_builder.site.article import Article
from site_builder.site.contents import Contents, index_uris
from site_builder.site.freshness import Articles, Progress
from site_builder.site.links import check_links
from site_builder.site.pages import FEED, INDEX, NOT_FOUND, NOTICES, SITEMAP
from site_builder.site.templates import misnamed_theme_files


class Summary(NamedTuple):
    articles: int
    drafts: int
    changed: int


def open_project(root: Path) -> Project:
    project = Project(root)
    if not project.content.path.is_dir():
        hint = "Name a project's folder, or make a new one with: stepthrough init FOLDER"
        if "content" in project.root.parts:
            hint = "Run this in the folder that holds content/, or name that folder."
        raise BuildError(Problem(str(root.absolute()), 0, "There is no content folder here.", hint))
    return project


class Builder:
    """Builds one project, as often as asked, within a `with` block.

    Later builds reuse what has not changed, and any Python that is running.
    """

    def __init__(self, root: Path, out: Path, *, url: str = "", drafts: bool = False) -> None:
        self._root, self._out, self._url, self._drafts = root, out, url, drafts
        self._articles: dict[str, Article] = {}
        self._written: dict[str, object] = {}
        self._hosts = Hosts(Runtime(Project(root).cache))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hosts.close()

    def interrupt(self) -> None:
        """From another thread: end the Python of the build under way, which then fails."""
        running, self._hosts = self._hosts, Hosts(self._hosts.runtime)
        running.close()

    def get_ready(self) -> None:
        """Have Python waiting for the next build, if the site has any."""
        if any(article.sightings for article in self._articles.values()):
            self._hosts.warm()

    def build(self, progress: Progress, archive: Path | None = None) -> Summary:
        project = open_project(self._root)
        with Output(self._out, project.root) as output:
            project.make_cache()
            settings, problems = read_settings(project, self._url)
            current = Articles(project, settings, self._hosts)
            self._articles = current.update(self._articles, drafts=self._drafts, progress=progress)
            rank = {source: place for place, source in enumerate(settings.order)}
            everything = sorted(
                self._articles.values(), key=lambda a: rank.get(a.source, len(rank))
            )
            articles = [
                article for article in everything if self._drafts or not article.front.draft
            ]
            problems += _check(project, articles, everything, settings.url)
            problems += misnamed_theme_files(project)
            if problems:
                raise BuildError(*problems)
            runtime = self._hosts.runtime
            Contents(project, settings, current, runtime, output, self._written).write(articles)
            changed = output.commit()
            if archive:
                output.write_zip(archive)
        return Summary(len(articles), len(everything) - len(articles), changed)


def _check(
    project: Project, articles: list[Article], everything: list[Article], url: str
) -> Iterator[Problem]:
    pages: dict[str, Article] = {}
    generated = {*index_uris(articles), NOT_FOUND, NOTICES}
    taken = dict.fromkeys(generated - {INDEX}, "a page that Stepthrough makes")
    for article in articles:
        file = project.content.shown(article.source)
        yield from article.problems
        if other := taken.get(article.uri.casefold()):
            yield Problem(file, 0, f"{article.uri} would take the place of {other}.", "Rename it.")
        taken[article.uri.casefold()], pages[article.uri] = f"the page for {file}", article
    drafts = {article.uri for article in everything} - pages.keys()
    yield from check_links(project, pages, drafts, generated | ({FEED, SITEMAP} if url else set()))
