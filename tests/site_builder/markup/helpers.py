"""Converting in tests, and comparing the result with markdown-it-py's."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from site_builder.markup import convert

ORACLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
INLINE = {"a", "br", "code", "del", "em", "img", "span", "strong"}


def page(text, first_line=1, resolve=lambda link: link.url):
    return convert(text, file="a.md", first_line=first_line, resolve=resolve)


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
    document = page(text)
    return shape((f"<h1>{document.title_html}</h1>" if document.title_id else "") + document.html)


def github(text):
    return shape(ORACLE.render(text))
