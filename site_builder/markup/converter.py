"""Python-Markdown, set up to read what GitHub reads."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import escape
from threading import RLock
from typing import Self

from markdown import Markdown
from markdown.util import Registry

from site_builder.problems import BuildError, Problem, nearest

from . import definitions, extensions
from .anchors import name_figures, name_headings
from .blocks import LineParser
from .dialect import Dialect
from .document import Document
from .emphasis import Emphasis
from .inline import BareLinks, Breaks, Inlines, Links, Mentions, Terms, Verbatim
from .labels import number_html
from .limits import LimitError
from .live import Live
from .tree import Heading, Node, walk
from .writer import Writer
from .writing import Folio

PLAIN = Dialect()
_one_at_a_time = RLock()


class ArticleMarkdown(Markdown):
    """Its parts have the stock ones' priorities, so that extensions fall into place among them."""

    parser: LineParser

    def build_parser(self) -> Self:
        self.preprocessors = Registry()
        self.postprocessors = Registry()
        self.parser = LineParser(self)
        self.inlinePatterns = Registry()
        for name, priority, pattern in [
            ("backtick", 190, Verbatim()),
            ("image_link", 165, Links("img", self, self.parser.leaves)),
            ("link", 160, Links("a", self, self.parser.leaves)),
            ("term", 155, Terms()),
            ("autolink", 120, BareLinks()),
            ("linebreak", 100, Breaks()),
            ("emphasis", 55, Emphasis(self)),
        ]:
            self.inlinePatterns.register(pattern, name, priority)
        self.treeprocessors = Registry()
        self.inlines = Inlines(self)
        self.treeprocessors.register(self.inlines, "inline", 20)
        return self


@cache
def _markdown(names: tuple[str, ...], has_mentions: bool, has_citations: bool) -> ArticleMarkdown:
    md = ArticleMarkdown()
    if has_mentions:
        md.inlinePatterns.register(Mentions(with_citations=has_citations), "mention", 115)
    for name in names:
        if name == definitions.EXTENSION:
            md.parser.reads_definitions = True
        else:
            extensions.register(md, name)
    if set(names) - extensions.ALWAYS.keys():
        md.inlines.may_match = re.compile("")
    return md


def convert(
    text: str, *, source: str, file: str, first_line: int, dialect: Dialect = PLAIN
) -> Document:
    """Convert an article's body, which starts at `first_line`. Mistakes are returned, not raised.

    `source` is its path in the content folder, and `file` its name in messages.
    """
    folio = Folio(source, file, dialect)
    document = folio.document
    try:
        page = _write(text, first_line, Writer(folio))
        summary = document.summary
        for part in list(document.live):
            if part.caption_source:
                cells_above = part.cells_above + (part.as_cell() is not None)
                part.caption = _write(*part.caption_source, Writer(folio, cells_above))
            if part.numbered:
                part.caption = [number_html(part.numbered), *part.caption]
        _check_counts(document.live)
    except LimitError as error:
        return Document(problems=[Problem(file, error.line, error.message, error.hint)])
    if listing := folio.citations.listing():
        page += Heading(2, [escape(dialect.texts.say("page.references"))]), listing
    folio.labels.settle()
    nodes = walk([*page, *(node for part in document.live for node in part.caption)])
    claimed = {
        p.chosen[0] for p in document.live if p.chosen and p.OUTRANKS_HEADINGS
    } - document.ids
    document.ids |= claimed
    name_headings([node for node in nodes if isinstance(node, Heading)], document.ids)
    document.ids -= claimed
    document.problems += name_figures(document.live, document.ids, file)
    document.problems += _join_pieces(document, file)
    document.ids.update(document.labels)
    document.summary = summary
    document.title, document.body = _without_title(page)
    return document


def _write(text: str, first_line: int, writer: Writer) -> list[Node]:
    dialect = writer.folio.dialect
    included = {
        name: found if isinstance(found, Problem) else list(map(_typeable, found))
        for name, found in dialect.included.items()
    }
    everything = "\n".join(
        [text, *(line for f in included.values() if isinstance(f, list) for line in f)]
    )
    names = (*extensions.needed_by(everything), *dialect.extensions)
    with _one_at_a_time:
        md = _markdown(names, "@" in everything, dialect.bibliography is not None)
        md.reset()
        md.parser.first_line, md.parser.included = first_line, included
        root = md.parser.parseDocument(_typeable(text).removesuffix("\n").split("\n")).getroot()
        assert root is not None
        for processor in md.treeprocessors:
            processor.run(root)
        stash = list(map(str, md.htmlStash.rawHtmlBlocks))
        return writer.write(root, md.parser.leaves.footnotes, stash)


def _typeable(text: str) -> str:
    """Python-Markdown's placeholders are made of these, so no author may type them."""
    return text.replace("\x00", "\ufffd").replace("\x02", "\ufffd").replace("\x03", "\ufffd")


def _join_pieces(document: Document, file: str) -> Iterator[Problem]:
    named = {part.chosen[0]: part for part in document.live if part.chosen}
    for piece in document.pieces:
        try:
            if piece.name not in named:
                message = f"There is no exercise called {piece.name}."
                raise BuildError(Problem(file, piece.line, message, nearest(piece.name, named)))
            named[piece.name].take(piece, file)
        except BuildError as error:
            yield from error.problems


def _check_counts(parts: list[Live]) -> None:
    counts: Counter[type[Live]] = Counter()
    for part in parts:
        counts[type(part)] += 1
        if counts[type(part)] > part.LIMIT:
            message = f"An article can hold at most {part.LIMIT:,} {part.PLURAL}."
            raise LimitError(part.line, message, "Split the article.")


def _without_title(page: list[Node]) -> tuple[Heading | None, list[Node]]:
    shown = [node for node in page if not isinstance(node, str) or node.strip()]
    if shown and isinstance(shown[0], Heading) and shown[0].level == 1:
        return shown[0], [node for node in page if node is not shown[0]]
    return None, page
