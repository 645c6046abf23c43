"""Turns one Markdown file into an Article. This is the work that builds spread over cores."""

import html
import posixpath
import re
from functools import partial
from hashlib import sha256

import msgspec

from site_builder import urls
from site_builder.article import Article, Job
from site_builder.markup import Document, convert, fill
from site_builder.problems import BuildError
from site_builder.project import Project
from site_builder.reading.links import Linker


def compile_article(project: Project, job: Job, linker: Linker | None = None) -> Article:
    article = job.article
    resolve = linker or Linker(project, article)
    file = project.content.shown(article.source)
    document = convert(job.body, file=file, first_line=job.first_line, resolve=resolve)
    article.problems += document.problems
    article.ids = document.ids
    article.html = document.html
    values: dict[str, str] = {}
    if document.slots:
        # Imported late: many articles have no Python, and many builds have no such article.
        from site_builder.figures import add_figures

        try:
            values = add_figures(project, job, document, resolve)
        except BuildError as error:
            article.problems += error.problems
    _outline(article, document, values)
    return article


def _outline(article: Article, document: Document, values: dict[str, str]) -> None:
    escaped = {marker: html.escape(value) for marker, value in values.items()}
    plain = partial(fill, replacements=values)
    stem = re.sub(r"\.\w+$", "", posixpath.basename(article.source))
    article.title = article.front.title or plain(document.title) or stem
    article.title_html = fill(document.title_html, escaped) or html.escape(article.title)
    article.title_id = document.title_id
    article.summary = article.front.description or plain(document.summary)
    article.html = fill(article.html, escaped)
    article.headings = [(h.level, h.id, fill(h.html, escaped)) for h in document.headings]
    page = urls.relative(article.uri, "")
    sections = [
        (
            f"{page}#{part.id}" if part.id else page,
            article.title,
            plain(part.heading),
            plain(part.text),
        )
        for part in document.sections
    ]
    article.search = msgspec.json.encode(sections or [(page, article.title, "", "")]).decode()[1:-1]
    article.search_digest = sha256(article.search.encode()).hexdigest()
