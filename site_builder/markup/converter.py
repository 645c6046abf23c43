"""Python-Markdown, set up to read what GitHub reads."""

from collections.abc import Callable
from functools import cache
from threading import RLock
from typing import Self

from markdown import Markdown
from markdown.util import Registry

from site_builder.problems import Problem

from .blocks import LineParser
from .document import Document, Link, without_controls
from .emphasis import Emphasis
from .inline import BareLinks, Breaks, Inlines, Links, Terms, Verbatim
from .limits import LimitError
from .writer import Writer

_one_at_a_time = RLock()


class ArticleMarkdown(Markdown):
    parser: LineParser

    def build_parser(self) -> Self:
        self.preprocessors = Registry()
        self.postprocessors = Registry()
        self.parser = LineParser(self)
        self.inlinePatterns = Registry()
        patterns = [
            Verbatim(),
            Links("img", self, self.parser.leaves),
            Links("a", self, self.parser.leaves),
            Terms(),
            BareLinks(),
            Breaks(),
            Emphasis(self),
        ]
        for rank, pattern in enumerate(patterns):
            self.inlinePatterns.register(pattern, str(rank), -rank)
        self.treeprocessors = Registry()
        self.treeprocessors.register(Inlines(self), "inline", 0)
        self.stripTopLevelTags = False
        return self


@cache
def _markdown() -> ArticleMarkdown:
    return ArticleMarkdown()


def convert(text: str, *, file: str, first_line: int, resolve: Callable[[Link], str]) -> Document:
    """Convert an article's body, which starts at `first_line` of `file`.

    `resolve` gives the URL to write for each one typed. Mistakes are returned, never raised.
    """
    with _one_at_a_time:
        md = _markdown()
        md.reset()
        md.parser.first_line = first_line
        writer = Writer(file, resolve, md.parser.leaves)
        md.serializer = writer.serialize
        try:
            md.convert(without_controls(text).removesuffix("\n"))
        except LimitError as error:
            return Document(problems=[Problem(file, error.line, error.message, error.hint)])
        return writer.document
