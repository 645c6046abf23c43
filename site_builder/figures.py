"""Puts the results of an article's Python into its HTML."""

import html
import re
from typing import Any

from site_builder.article import Job
from site_builder.execution.fences import DemoFence, Fences
from site_builder.execution.run import Execution
from site_builder.execution.shipping import content_part
from site_builder.markup import Document, ValueSlot, convert, fill, highlight_lines
from site_builder.markup.document import marker as new_marker
from site_builder.project import Project
from site_builder.reading.links import Linker
from site_builder.rendering.templates import Templates

# A cell this long goes beside the demo that follows it, or the two would not fit one screen.
PAIRED_LINES = 12


def add_figures(project: Project, job: Job, document: Document, resolve: Linker) -> dict[str, str]:
    """Fill in demos and cells. Returns the text of each `{python}` value, by marker."""
    article, file = job.article, project.content.shown(job.article.source)
    fences = Fences(document, file)
    article.problems += fences.problems
    article.ids = fences.ids
    captions = {}
    for fence in fences.demos:
        if fence.caption and fence.caption.text:
            caption = convert(
                fence.caption.text, file=file, first_line=fence.caption.line, resolve=resolve
            )
            article.problems += caption.problems
            captions[fence.id] = _adopt(caption, document, fence)
    run = Execution(project, article, document.slots, fences, job.packages, job.seconds)
    if article.problems:
        return {}

    templates, figures = Templates.of(project), {}
    for cell, name in zip(fences.cells, fences.cell_ids, strict=True):
        lines = highlight_lines(cell.source, "python")
        shown = run.results[cell.marker]
        figures[cell.marker] = templates.render(
            "cell.html", id=name, source=cell.source, lines=lines, shown=shown
        )
    demos: list[dict[str, Any]] = [run.results[fence.slot.marker] for fence in fences.demos]
    for fence, demo in zip(fences.demos, demos, strict=True):
        figures[fence.slot.marker] = templates.render(
            "demo.html", id=fence.id, caption=captions.get(fence.id), demo=demo
        )
        for code in demo["player"]["cells"].values():
            cell = fences.cells[len(code) - 1]
            if len(cell.source.splitlines()) >= PAIRED_LINES:
                pair = rf"{cell.marker}\s*{fence.slot.marker}"
                article.html = re.sub(pair, r'<div class="pair">\g<0></div>', article.html)
    article.html = fill(article.html, figures)
    for fence in fences.demos:
        for link in fence.links:
            # Without the player the phrase is still a working link to the demo.
            anchor, settings = map(html.escape, re.split("(?=[?@])", link, maxsplit=1))
            typed, phrase = (
                f'href="#{anchor}{settings}"',
                f'href="#{anchor}" data-sets="{settings}"',
            )
            article.html = article.html.replace(typed, phrase)

    article.poster = next((demo["poster"] for demo in demos if demo["poster"]), "")
    article.has_player = bool(figures)
    article.is_live = bool(fences.cells) or any(demo["live"] for demo in demos)
    if article.is_live:
        article.shipped, article.imports = sorted(run.shipped), sorted(run.modules)
        article.content = (
            content_part(project, article.source, run.shipped) if run.shipped else None
        )
    return {s.marker: run.results[s.marker] for s in document.slots if isinstance(s, ValueSlot)}


def _adopt(caption: Document, document: Document, fence: DemoFence) -> str:
    """A caption's HTML. Its values join the article's, at the place of their demo."""
    markers = {}
    for slot in caption.slots:
        if isinstance(slot, ValueSlot):
            marker = markers[slot.marker] = new_marker(len(document.slots))
            place = document.slots.index(fence.slot)
            document.slots.insert(place, ValueSlot(slot.expression, slot.line, marker))
    return fill(caption.html, markers)
