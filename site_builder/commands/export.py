"""One article as one HTML file that needs nothing else."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder.atomic import replacing
from site_builder.execute.hosts import Hosts
from site_builder.problems import BuildError, Problem, nearest
from site_builder.project.files import Project
from site_builder.project.settings import read_settings
from site_builder.python.bundled import library_subset
from site_builder.python.parts import Listing
from site_builder.python.runtime import Runtime
from site_builder.site.freshness import Articles
from site_builder.site.links import ExportLinker, check_links
from site_builder.site.notices import notices
from site_builder.site.pages import FEED, INDEX, SITEMAP, Pages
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
    runtime = Runtime(project.cache)
    with closing(Hosts(runtime)) as hosts:
        articles = Articles(project, settings, hosts)
        article = articles.one(source)
    others = {INDEX, FEED, SITEMAP, *map(page_uri, project.articles)}
    problems += [*article.problems, *check_links(project, {article.uri: article}, (), others)]
    if problems:
        raise BuildError(*problems)
    python, packages = "", articles.packages(article.front)
    if shipment := article.shipment:
        first, later = runtime.page_parts(
            shipment.content, shipment.library_files, packages, shipment.package_files
        )
        standard = library_subset(
            [*shipment.named_modules, *(packages.imports if packages else ())]
        )
        python = Listing([*first, standard], later, shipment.imports).inline_markup()
    pages = Pages(project, settings, ExportLinker(project, settings.url))
    return pages.export(article, python, notices(filter(None, [packages])))
