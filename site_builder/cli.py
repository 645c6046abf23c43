"""The command line. Each command imports what it needs, so that all of them start quickly."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from site_builder.problems import BuildError
from site_builder.report import counted, report

if TYPE_CHECKING:
    from site_builder.build import Builder

QUIET_SECONDS = 2  # Work shorter than this shows no progress.

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
Root = Annotated[Path, Argument(metavar="[PROJECT]", help="The folder that holds content/.")]
Url = Annotated[
    str,
    Option(
        metavar="URL", help="The site's public address, overriding site.toml.", show_default=False
    ),
]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"Stepthrough {version('stepthrough')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def stepthrough(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn Markdown and Python into articles that readers step through."""


@app.command()
def build(
    project: Root = Path(),
    out: Annotated[Path | None, Option(metavar="DIR", help="Instead of PROJECT/build.")] = None,
    url: Url = "",
    archive: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Also write the site as an archive.")
    ] = None,
) -> None:
    """Build the site, redoing only what has changed."""
    from site_builder.build import Builder

    out = out or project / "build"
    with _reporting(project):
        summary = _build(Builder(project, out, url=url), archive)
    typer.echo(f"{summary} Open {(out / 'index.html').resolve()}")


@app.command()
def serve(
    project: Root = Path(),
    port: Annotated[
        int, Option(min=0, max=65535, help="If taken, the next free one is used.")
    ] = 8000,
) -> None:
    """Preview the site, drafts included, and reload it at every save."""
    from site_builder.preview import watch

    with _reporting(project), suppress(KeyboardInterrupt):
        watch.serve(project, port, lambda builder: typer.echo(_build(builder)), typer.echo)


@app.command()
def init(
    project: Annotated[Path, Argument(metavar="PROJECT", help="The folder to make it in.")],
) -> None:
    """Start a project, with a sample article."""
    from site_builder import scaffold

    with _reporting(project):
        notes = scaffold.init(project)
    typer.echo("\n".join([f"Made a project in {project}. Run `stepthrough serve` there.", *notes]))


@app.command()
def new(
    title: Annotated[str, Argument(metavar="TITLE", help="In quotes.")], project: Root = Path()
) -> None:
    """Add an article."""
    from site_builder import scaffold

    with _reporting(project):
        typer.echo(f"Made {scaffold.new(project, title)}")


@app.command()
def export(
    article: Annotated[Path, Argument(metavar="ARTICLE.md", help="The article's Markdown file.")],
    out: Annotated[Path, Option(metavar="FILE.html", help="The file to write.")],
    url: Url = "",
) -> None:
    """Write one article as one HTML file that works offline."""
    from site_builder.export import export, project_of

    project = project_of(article)
    with _reporting(project.root):
        export(project, article, out, url)
    typer.echo(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB)")


def _build(builder: "Builder", archive: Path | None = None) -> str:
    began = last_shown = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown > QUIET_SECONDS:
            last_shown = time.monotonic()
            typer.echo(f"{done:,} of {counted(total, 'article')}...", err=True)

    summary = builder.build(progress, archive)
    drafts = f", {counted(summary.drafts, 'draft')} left out" if summary.drafts else ""
    changes = f"{counted(summary.changed, 'file')} changed{drafts}"
    seconds = time.monotonic() - began
    return f"Built {counted(summary.articles, 'article')} in {seconds:.2f} s ({changes})."


@contextmanager
def _reporting(root: Path) -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        sys.exit(report(error.problems, root))
    except OSError as error:
        sys.exit(f"{error.filename or 'stepthrough'}: {error.strerror or error}")
