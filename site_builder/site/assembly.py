"""A document and the outcome of its Python, put together as an article."""

from collections.abc import Iterator
from hashlib import sha256
from html import escape

import msgspec

from site_builder import urls
from site_builder.execute.outcome import Outcome
from site_builder.markup.document import Document
from site_builder.markup.labels import Labels
from site_builder.markup.mistakes import mark
from site_builder.markup.tex.formulas import Formulas
from site_builder.markup.tex.in_text import with_formulas
from site_builder.markup.text import plain_text, quotable, readable
from site_builder.markup.tree import (
    Element,
    Figure,
    Heading,
    Node,
    Reference,
    Slot,
    rewritten,
    static_html,
    walk,
)
from site_builder.site.article import Article, Outline
from site_builder.site.parallel import Job


def assemble(job: Job, document: Document, outcome: Outcome) -> Article:
    manuscript = job.manuscript
    problems = [*manuscript.problems, *document.problems, *outcome.problems]

    def filled(nodes: list[Node]) -> list[Node]:
        return rewritten(nodes, lambda siblings: _paired(list(map(fill, siblings))))

    def fill(node: Node) -> Node:
        not_run = mark(job.dialect.texts.say("mistake.not_run"))
        filling = outcome.fillings.get(node.number, not_run) if isinstance(node, Slot) else node
        if isinstance(filling, Figure):
            parts = list(map(filled, filling.parts))
            return msgspec.structs.replace(filling, caption=filled(filling.caption), parts=parts)
        return filling

    title, body, summary = document.title, document.body, document.summary
    if not title:
        title, body = _title_below_banner(body, manuscript.front.title)
    if document.live:
        title = title and Heading(title.level, filled(title.children), title.id, title.attributes)
        body, summary = filled(body), filled(summary)
    figures = [each for _, each in sorted(outcome.fillings.items()) if isinstance(each, Figure)]
    outline = _outline(job, title, body, summary)
    references = [node for node in walk(summary) if isinstance(node, Reference)]
    is_referring = any(each.name not in document.labels for each in references)
    has_formulas = any("<math" in node for node in _texts([title or "", *body]))
    return Article(
        manuscript.source,
        urls.article_uri(manuscript.source),
        manuscript.front,
        problems,
        manuscript.may_be_draft,
        manuscript.cell_lines,
        key="" if outcome.problems else job.key,  # Python may have failed by chance.
        included=job.included,
        sightings=outcome.sightings,
        outline=outline,
        title=title,
        body=body,
        referring_summary=summary if is_referring and not manuscript.front.description else [],
        ids=document.ids,
        urls=document.urls,
        labels=document.labels,
        references=document.references,
        has_math=has_formulas or bool(outline.title_html or outline.summary_html),
        has_figures=bool(figures),
        takes_phrases={figure.id for figure in figures if figure.takes_phrases},
        exercises=[figure.id for figure in figures if figure.is_exercise],
        answers=[part for figure in figures for part in figure.answers],
        poster=next((figure.poster for figure in figures if figure.poster), ""),
        shipment=outcome.shipment,
    )


def _title_below_banner(body: list[Node], given: str) -> tuple[Heading | None, list[Node]]:
    """A page's one `#` heading names it, so it must not show again under a logo or a link."""
    headings = [node for node in body if isinstance(node, Heading)]
    if not headings or [each for each in headings if each.level == 1] != headings[:1]:
        return None, body
    if given not in ("", _text([headings[0]])):
        return None, body
    return headings[0], [node for node in body if node is not headings[0]]


def _paired(siblings: list[Node]) -> list[Node]:
    result: list[Node] = []
    for node in siblings:
        if isinstance(node, str) and not node:
            continue
        before = result[-1] if result else None
        if isinstance(node, Figure) and isinstance(before, Figure) and before.id in node.beside:
            result[-1] = Element("div", [' class="pair"'], [before, node])
        else:
            result.append(node)
    return result


def _outline(
    job: Job, top_heading: Heading | None, body: list[Node], summary: list[Node]
) -> Outline:
    manuscript, page = job.manuscript, [top_heading, *body] if top_heading else body
    sections = [
        (head and head.id, _text([head or ""]), _text(rest)) for head, rest in _sections(page)
    ]
    front = manuscript.front
    if about := " ".join(filter(None, [front.description, *front.topics, front.badge])):
        top = 1 if sections[1:] and not sections[0][2] else 0  # A title opens the first section.
        anchor, heading, text = sections[top]
        sections[top] = anchor, heading, f"{about} {text}".strip()
    first = next((node for node in walk(page) if isinstance(node, Heading)), None)
    typed = quotable(static_html(first.children)) if first and first.level == 1 else ""
    named = _html(job, front.title) or (typed if plain_text(typed) else escape(job.name))
    title = readable(named)
    address = urls.relative(urls.article_uri(manuscript.source), "")
    entries = [
        (f"{address}#{anchor}" if anchor else address, title, heading, text)
        for anchor, heading, text in sections
        if anchor or text or not sections[1:]
    ]
    search = msgspec.json.encode(entries)[1:-1]
    described = _html(job, front.description) or quotable(static_html(summary))
    title_html, summary_html = (html if "<math" in html else "" for html in (named, described))
    digest = sha256(search).hexdigest()
    return Outline(title, readable(described), search.decode(), digest, title_html, summary_html)


def _html(job: Job, text: str) -> str:
    if "$" not in text and "\\(" not in text:
        return escape(text)
    labels = Labels(Document(), job.dialect.texts, "")
    return with_formulas(text, Formulas(job.dialect.macros, labels, ""))


def _texts(nodes: list[Node]) -> Iterator[str]:
    for node in walk(nodes):
        if isinstance(node, str):
            yield node
        elif isinstance(node, Figure):
            yield from _texts([*node.caption, *(each for part in node.parts for each in part)])


def _sections(page: list[Node]) -> Iterator[tuple[Heading | None, list[Node]]]:
    """What stands under each heading, after what stands before the first."""
    heading: Heading | None = None
    nodes: list[Node] = []
    for node in _opened(page):
        if isinstance(node, Heading):
            yield heading, nodes
            heading, nodes = node, []
        else:
            nodes.append(node)
    yield heading, nodes


def _opened(nodes: list[Node]) -> Iterator[Node]:
    """The nodes in order, with any element that holds a heading replaced by what it holds."""
    for node in nodes:
        inside = node.children if isinstance(node, Element) and node.tag != "p" else None
        if inside and any(isinstance(each, Heading) for each in walk(inside)):
            yield from _opened([*inside, " "])
        else:
            yield node


def _text(nodes: list[Node]) -> str:
    return plain_text(static_html(nodes))
