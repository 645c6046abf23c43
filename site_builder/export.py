"""One article as one HTML file that needs nothing else."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder import runtime
from site_builder.article import Article
from site_builder.atomic import replacing
from site_builder.compile import compile_article
from site_builder.execution.imports import modules_imported_by
from site_builder.execution.shipping import package_part
from site_builder.library import Library, generator_digest
from site_builder.packages import Packages
from site_builder.problems import BuildError, Problem, nearest
from site_builder.project import Project
from site_builder.reading.links import UNLINKED, ExportLinker, check_links
from site_builder.reading.settings import read_settings
from site_builder.rendering.notices import notices
from site_builder.rendering.pages import FEED, INDEX, SITEMAP, Pages
from site_builder.urls import page_uri

SIGNATURE = b'<meta name="generator" content="Stepthrough">'


def project_of(file: Path) -> Project:
    """The project that holds an article. For a loose file, its own folder serves as both."""
    folder = file.absolute().parent.resolve()
    content = next((path for path in (folder, *folder.parents) if path.name == "content"), None)
    return Project(content.parent) if content else Project(folder, content="")


def export(project: Project, file: Path, out: Path, url: str = "") -> None:
    path = file.absolute().parent.resolve() / file.name
    source = next(
        (name for name in project.articles if Path(project.content.files[name]) == path), None
    )
    if source is None:
        hint = nearest(file.name, map(project.content.shown, project.articles))
        raise BuildError(Problem(str(file), 0, "There is no such article.", hint))
    if out.exists() and not (out.is_file() and SIGNATURE in out.read_bytes()[:500]):
        message = "Stepthrough did not write this, and will not replace it."
        raise BuildError(Problem(str(out), 0, message, "Give --out another name."))
    with TemporaryDirectory() as scratch:
        if project.content.label:
            project.make_cache()
        else:
            project.cache = Path(scratch, ".stepthrough")
        page = _render(project, source, url)
    with replacing(out) as stream:
        stream.write(page.encode(errors="replace"))


def _render(project: Project, source: str, url: str) -> str:
    settings, problems = read_settings(project, url)
    job = Library(project, settings, {}).read(source, drafts=True)
    article = job.article
    if job.body:
        compile_article(project, job, ExportLinker(project, article, settings.url))
    others = {INDEX, FEED, SITEMAP, *map(page_uri, project.articles)}
    problems += [*article.problems, *check_links(project, {article.uri: article}, (), others)]
    if problems:
        raise BuildError(*problems)
    article.html = re.sub(
        rf'<a\b[^>]*"{UNLINKED}"[^>]*>(.*?)</a>', r"\1", article.html, flags=re.DOTALL
    )
    python = (
        runtime.inline_markup(_parts(project, article, job.packages)) if article.is_live else ""
    )
    return Pages(project, settings).export(article, python, notices(filter(None, [job.packages])))


def _parts(project: Project, article: Article, packages: Packages | None) -> list[runtime.Part]:
    parts = [*runtime.startup_parts(project.cache), *filter(None, [article.content])]
    modules = set(article.imports)
    if packages:
        parts.append(package_part(packages, project.cache, generator_digest()))
        for name, code in packages.files().items():
            modules |= modules_imported_by(code) if name.endswith(".py") else set()
    return [*parts, runtime.library_subset(modules)]
