"""Converting in tests, and comparing the result with markdown-it-py's."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from site_builder.execute.outcome import Outcome
from site_builder.markup.converter import PLAIN, convert
from site_builder.project.front_matter import FrontMatter
from site_builder.project.manuscript import Manuscript
from site_builder.site.assembly import assemble
from site_builder.site.links import Linker
from site_builder.site.page import Page
from site_builder.site.parallel import Job

ORACLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
INLINE = {"a", "br", "code", "del", "em", "img", "span", "strong"}


class AsTyped(Linker):
    def _url(self, url, article):
        return url.typed

    def reference(self, reference, article, texts):
        return reference.text


def page(text, first_line=1, linker=None, dialect=PLAIN, title=""):
    """The page for `text`, with what its document found. Slot N holds @N."""
    document = convert(text, source="a.md", file="a.md", first_line=first_line, dialect=dialect)
    outcome = Outcome({part.number: f"@{part.number}" for part in document.live})
    manuscript = Manuscript("a.md", "a.md", FrontMatter(title=title))
    article = assemble(Job(manuscript, "", dialect, {}, "a"), document, outcome)
    made = Page(article, linker or AsTyped(None, {}), None, dialect.texts, {})
    made.problems, made.ids, made.urls = document.problems, document.ids, document.urls
    made.live = document.live
    made.sections = [tuple(entry) for entry in json.loads(f"[{article.outline.search}]")]
    return made


class Shape(HTMLParser):
    """Tags, text and meaningful attributes, without the wrappers and spans that only we add."""

    def __init__(self):
        super().__init__()
        self.parts, self.in_code = [], False

    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        if style := values.pop("style", None):
            values["align"] = style.removeprefix("text-align:")
        names = sorted({"href", "src", "alt", "title", "start", "align"} & set(values))
        self.in_code |= tag == "pre"
        self.add_tag(tag, "".join(f" {name}={unquote(values[name] or '')!r}" for name in names))

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        if tag == "pre":
            self.in_code = False
        self.add_tag(tag, "/")

    def add_tag(self, tag, rest):
        tag = "del" if tag == "s" else tag
        if tag not in ("div", "span"):
            self.parts.append(f"<{tag}{rest}>" if tag in INLINE else f" <{tag}{rest}> ")

    def handle_data(self, data):
        data = data.replace("<", "&lt;")
        self.parts.append(data.translate({32: "·", 9: "→", 10: "⏎"}) if self.in_code else data)


def shape(html):
    parser = Shape()
    parser.feed(re.sub(r'<a class="anchor".*?</a>', "", html))
    parser.close()
    text = " ".join("".join(parser.parts).split())
    # Bold italics look the same whichever is outside.
    return text.replace("<em><strong>", "<strong><em>").replace("<strong/><em/>", "<em/><strong/>")


def ours(text):
    document = page(text, title="Given, so that no later heading moves up")
    return shape((f"<h1>{document.title_html}</h1>" if document.title_id else "") + document.html)


def github(text):
    return shape(ORACLE.render(text))
