"""Brings a project's articles up to date, redoing only those whose inputs have changed."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from site_builder import urls
from site_builder.atomic import replacing
from site_builder.execute.content import Content
from site_builder.execute.hosts import Hosts
from site_builder.execute.outcome import Outcome
from site_builder.problems import BuildError, Problem
from site_builder.project.files import Project, digest
from site_builder.project.front_matter import FrontMatter
from site_builder.project.includes import stamp
from site_builder.project.manuscript import read_manuscript
from site_builder.project.settings import Settings
from site_builder.python import toolkit
from site_builder.python.packages import PackageError, Packages, resolve
from site_builder.site.article import Article, Outline
from site_builder.site.chapters import default_title
from site_builder.site.dialects import Dialects
from site_builder.site.parallel import Job, Unrun, convert_all

Progress = Callable[[int, int], None]

MAX_HOSTS = 3  # Each takes about 250 MB.
CORES_PER_HOST = 2  # One runs Python while the other optimises its WebAssembly.
ARTICLES, ANSWERS = "articles", "answers"


@cache
def generator_digest() -> str:
    """Changes when the generator, the toolkit, their libraries or Python do."""
    here = Path(__file__).parents[1]
    files = [*here.rglob("*.py"), *here.glob("bundled/*.json")]
    files += toolkit.source_files(toolkit.installed_folders()).values()
    libraries = (
        find_spec(name)
        for name in ("markdown", "pygments", "math_core", "yaml", "pymdownx", "pybtex")
    )
    files += [Path(spec.origin) for spec in libraries if spec and spec.origin]
    stamps = [(file, (stat := file.stat()).st_mtime_ns, stat.st_size) for file in map(Path, files)]
    return digest(sys.version, sorted((str(file), *rest) for file, *rest in stamps))


class Articles:
    """A project's articles as they stand now."""

    def __init__(self, project: Project, settings: Settings, hosts: Hosts) -> None:
        self._project, self._settings, self._hosts = project, settings, hosts
        self._content = Content(project.content)
        self.dialects = Dialects(project, settings, generator_digest())
        self.sources = sorted({*project.articles, *settings.notebooks})
        self._packages: dict[tuple[str, ...], Packages | PackageError] = {}

    def update(
        self, known: dict[str, Article], *, drafts: bool, progress: Progress
    ) -> dict[str, Article]:
        """Every article, by source. `known` holds those of an earlier look.

        Unless `drafts`, a draft is read no further than its front matter.
        """
        names = {source: _cache_name(source) for source in self.sources}
        saved = self._prune(ARTICLES, set(names.values()))
        self._prune(ANSWERS, set(names.values()))
        articles, jobs = {}, []
        for source, name in names.items():
            article = known.get(source) or (self._load(source) if name in saved else None)
            if not (article and self._is_current(article)):
                article, job = self._read(source, drafts=drafts)
                jobs += [job] if job else []
            articles[source] = article
        for done, article in enumerate(self._make(jobs), 1):
            articles[article.source] = article
            if article.key:
                with replacing(self._file(ARTICLES, article.source)) as stream:
                    stream.write(msgspec.msgpack.encode(article))
            progress(done, len(jobs))
        return articles

    def one(self, source: str) -> Article:
        article, job = self._read(source, drafts=True)
        return next(self._make([job])) if job else article

    def packages(self, front: FrontMatter) -> Packages | None:
        """None for an article that names none, or whose packages cannot be had."""
        found = self._resolved(front)
        return found if isinstance(found, Packages) else None

    def _read(self, source: str, *, drafts: bool) -> tuple[Article, Job | None]:
        """What is known without converting it, and the job of doing so, if that can be done."""
        manuscript = read_manuscript(self._project.content, source)
        front, job = manuscript.front, None
        if manuscript.body and (drafts or not front.draft):
            key, name = self._key(source, front), default_title(source, self._settings.titles)
            if isinstance(error := self._resolved(front), PackageError):
                line, key = front.lines["packages"], ""  # The next build asks again.
                failure = Problem(manuscript.file, line, error.message, error.hint)
                manuscript = msgspec.structs.replace(
                    manuscript, problems=[*manuscript.problems, failure]
                )
            job = Job(manuscript, key, *self.dialects.of(manuscript), name)
        return Article(
            source,
            urls.article_uri(source),
            front,
            manuscript.problems,
            manuscript.may_be_draft,
            manuscript.cell_lines,
            outline=Outline(front.title or source),
        ), job

    def _make(self, jobs: list[Job]) -> Iterator[Article]:
        """Python runs in threads, which only wait for their hosts, while Markdown is converted."""
        if not jobs:
            return
        from concurrent.futures import ThreadPoolExecutor, as_completed

        cores = os.cpu_count() or 1
        threads = ThreadPoolExecutor(min(max(1, cores // CORES_PER_HOST), MAX_HOSTS))
        try:
            running = []
            for converted in convert_all(jobs, self._prepare_pages):
                if isinstance(converted, Article):
                    yield converted
                else:
                    running.append(threads.submit(self._run, converted))
            yield from (future.result() for future in as_completed(running))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _prepare_pages(self) -> None:
        """What rendering needs first. It would otherwise keep one core busy and the rest idle."""
        from site_builder.site.assets import load_assets
        from site_builder.site.templates import Templates

        with suppress(BuildError):  # Rendering will say so.
            load_assets(self._project)
            Templates.of(self._project).compile_usual()

    def _run(self, unrun: Unrun) -> Article:
        # Imported late: many builds have no Python to run.
        from site_builder.execute.article import Tools, execute
        from site_builder.site.assembly import assemble

        manuscript, document = unrun.job.manuscript, unrun.document
        if isinstance(self._resolved(manuscript.front), PackageError):
            return assemble(unrun.job, document, Outcome())
        tools = Tools(
            self._hosts,
            self._content,
            self._settings.time_limit,
            unrun.job.dialect.texts.translated,
        )
        answers = self._file(ANSWERS, manuscript.source)
        outcome = execute(manuscript, document, self.packages(manuscript.front), tools, answers)
        return assemble(unrun.job, document, outcome)

    def _resolved(self, front: FrontMatter) -> Packages | PackageError | None:
        names = tuple(front.packages)
        if names and names not in self._packages:
            try:
                project, mirror = self._project, self._settings.pyodide_mirror
                self._packages[names] = resolve(names, project.root, project.cache, mirror)
            except PackageError as error:
                self._packages[names] = error
        return self._packages.get(names)

    def _key(self, source: str, front: FrontMatter) -> str:
        packages, text = self.packages(front), self._project.content.digest(source)
        return digest(
            generator_digest(),
            self._settings.time_limit,
            text,
            packages and packages.digest,
            self.dialects.digest(front),
            self._settings.titles and default_title(source, self._settings.titles),
        )

    def _is_current(self, article: Article) -> bool:
        has_key = article.key == self._key(article.source, article.front)
        has_same_files = all(stamp(path) == old for path, old in article.included.items())
        return has_key and has_same_files and self._content.are_current(article.sightings)

    def _file(self, kind: str, source: str) -> Path:
        return self._project.cache / kind / _cache_name(source)

    def _load(self, source: str) -> Article | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.msgpack.decode(self._file(ARTICLES, source).read_bytes(), type=Article)
        return None

    def _prune(self, kind: str, wanted: set[str]) -> set[str]:
        """Delete what belonged to articles that have gone, and return the names that remain."""
        folder = self._project.cache / kind
        saved = set(os.listdir(folder)) if folder.is_dir() else set()
        for name in saved - wanted:
            if not name.startswith("."):  # Another build may be writing those.
                (folder / name).unlink(missing_ok=True)
        return saved & wanted


@cache
def _cache_name(source: str) -> str:
    return digest(source)[:24]
