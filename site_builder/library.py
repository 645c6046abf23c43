"""Brings a project's articles up to date, redoing only those whose inputs have changed."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from site_builder import runtime, urls
from site_builder.article import Article, Job
from site_builder.atomic import replacing
from site_builder.packages import PackageError, Packages, resolve
from site_builder.parallel import compile_all
from site_builder.problems import BuildError, Problem
from site_builder.project import Project, digest
from site_builder.reading.front_matter import split_front_matter
from site_builder.reading.settings import Settings

Progress = Callable[[int, int], None]


@cache
def generator_digest() -> str:
    """Changes when the generator, its templates, its libraries or Python do."""
    here = Path(__file__).parent
    files = [*here.rglob("*.py"), *here.glob("templates/*")]
    libraries = (
        find_spec(name) for name in ("markdown", "pygments", "math_core", "jinja2", "yaml")
    )
    files += [Path(spec.origin) for spec in libraries if spec and spec.origin]
    stamps = [(str(file), file.stat().st_mtime_ns, file.stat().st_size) for file in sorted(files)]
    return digest(sys.version, stamps)


class Library:
    """A project's articles as they stand now. `known` holds those of an earlier look, by source."""

    def __init__(self, project: Project, settings: Settings, known: dict[str, Article]) -> None:
        self._project, self._settings, self._known = project, settings, known
        self._packages: dict[tuple[str, ...], Packages | PackageError] = {}
        tools = generator_digest(), runtime.sources_digest(), project.templates_digest
        self._shared = digest(tools, settings.time_limit)

    def update(self, *, drafts: bool, progress: Progress) -> dict[str, Article]:
        """Every article. Unless `drafts`, a draft is read no further than its front matter."""
        folder = self._project.cache / "articles"
        names = {source: digest(source)[:24] for source in self._project.articles}
        saved = set(os.listdir(folder)) if folder.is_dir() else set()
        articles, jobs = {}, []
        for source, name in names.items():
            known = self._known.get(source) or (_load(folder / name) if name in saved else None)
            if known and self._is_current(known):
                articles[source] = known
                continue
            job = self.read(source, drafts=drafts)
            articles[source] = job.article
            if job.body:
                jobs.append(job)
        for done, article in enumerate(compile_all(self._project, jobs), 1):
            articles[article.source] = article
            if article.problems:
                article.key = ""
            else:
                with replacing(folder / names[article.source]) as stream:
                    stream.write(msgspec.msgpack.encode(article))
            progress(done, len(jobs))
        for name in saved - set(names.values()):
            if not name.startswith("."):  # Another build may be writing those.
                (folder / name).unlink(missing_ok=True)
        return articles

    def read(self, source: str, *, drafts: bool) -> Job:
        """The work that an article needs. A job with no body cannot, or need not, be done."""
        content, article = self._project.content, Article(source, urls.page_uri(source))
        try:
            text = content.text(source)
        except BuildError as error:
            article.problems += error.problems
            return Job(article)
        file = content.shown(source)
        article.front, body, first_line, article.problems = split_front_matter(text, file)
        if article.front.draft and not drafts:
            return Job(article)
        packages = self.packages(article)
        if isinstance(packages, PackageError):
            line = article.front.lines["packages"]
            article.problems.append(Problem(file, line, packages.message, packages.hint))
            return Job(article)
        article.key = self._key(article)
        return Job(article, body + "\n", first_line, packages, self._settings.time_limit)

    def packages(self, article: Article) -> Packages | PackageError | None:
        names = tuple(article.front.packages)
        if names and names not in self._packages:
            try:
                self._packages[names] = resolve(names, self._project.root, self._project.cache)
            except PackageError as error:
                self._packages[names] = error
        return self._packages.get(names)

    def _key(self, article: Article) -> str:
        packages = self.packages(article)
        chosen = packages.digest if isinstance(packages, Packages) else packages
        return digest(self._shared, self._project.content.digest(article.source), chosen)

    def _is_current(self, article: Article) -> bool:
        project = self._project
        return (
            article.listing in ("", *project.listing_digests)
            and all(project.file_digest(name) == seen for name, seen in article.reads.items())
            and article.key == self._key(article)
        )


def _load(file: Path) -> Article | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(file.read_bytes(), type=Article)
    return None
