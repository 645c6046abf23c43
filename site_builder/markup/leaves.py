"""Blocks that hold text: paragraphs, tables, code, formulas and raw HTML."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown.blockparser import BlockParser
from markdown.extensions.tables import TableProcessor

from .boxes import KINDS
from .comments import without_comments
from .limits import LimitError
from .syntax import TAG, TITLE, URL, label_key, target
from .tex.delimiters import NAME, formula_in

DEFINITION = re.compile(
    rf"\[(?P<label>(?!\s*\])(?:[^\[\]\\]|\\.){{1,999}}+)\]:\s*+{URL}(?:\s++{TITLE})?[ \t]*(?:\n|$)",
    re.DOTALL,
)
CALLOUT = re.compile(
    rf"\[!(?P<kind>{'|'.join(KINDS)})\](?P<fold>[+-]?)(?:[ \t]++(?P<title>.*?))??"
    rf"(?:[ \t]*+{NAME})?[ \t]*+(?:\n|$)",
    re.IGNORECASE,
)
NAME_LINE = re.compile(rf"{NAME}[ \t]*(?:\n|$)")
TASK = re.compile(r"\[([ xX])\][ \t]+(?=\S)")
TABLE_RULE = re.compile(r"\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*$")
PIPE = re.compile(r"(?<!\\)\|")
CODE_OR_MATH = re.compile(r"\\.|`++[^`]++`++|\$(?!\s)[^$`]++(?<!\s)\$(?![0-9])")
BLOCK_TAGS = (
    "address|article|aside|base|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir"
    "|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li"
    "|link|main|menu|nav|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th"
    "|thead|title|tr|track|ul"
)
# How raw HTML starts, and how it ends; None stands for a blank line.
HTML_BLOCKS = [
    (re.compile(start, re.IGNORECASE), re.compile(end, re.IGNORECASE) if end else None)
    for start, end in [
        (r"<(?:pre|script|style|textarea)(?:[\s>]|$)", "</(?:pre|script|style|textarea)>"),
        ("<!--", "-->"),
        (rf"</?(?:{BLOCK_TAGS})(?:\s|/?>|$)", None),
    ]
]
LONE_TAG = re.compile(TAG + r"\s*$")


def html_block_end(text: str, *, interrupting: bool) -> tuple[re.Pattern[str] | None] | None:
    """If `text` starts a block of raw HTML, a tuple of the pattern that ends it."""
    for start, end in HTML_BLOCKS:
        if start.match(text):
            return (end,)
    return (None,) if not interrupting and LONE_TAG.match(text) else None


@dataclass
class Leaf:
    """A block that is still collecting lines."""

    element: Element
    lines: list[str]
    end: re.Pattern[str] | None = None
    indent: int = 0


def _make_callout(quote: Element, found: re.Match[str]) -> None:
    quote.set("callout", found["kind"].lower())
    quote.set("fold", {"+": "open", "-": "closed", "": ""}[found["fold"]])
    if found["name"]:
        quote.set("id", found["name"])
    if found["title"]:
        quote.insert(0, Element("title", line=quote.attrib["line"]))
        quote[0].text = found["title"]


class Tables(TableProcessor):
    columns = 0

    def _split(self, row: str) -> list[str]:
        """A backslash protects a pipe. So do code and math, where GitHub would lose cells."""
        cells = PIPE.split(row)
        if len(cells) > self.columns:
            fewer = PIPE.split(CODE_OR_MATH.sub(lambda span: PIPE.sub(r"\\|", span[0]), row))
            cells = fewer if len(fewer) >= self.columns else cells
        return [cell.replace("\\|", "|") for cell in cells]


class Leaves:
    """Turns collected lines into elements, and keeps the definitions found on the way."""

    def __init__(self, parser: BlockParser) -> None:
        self.parser = parser
        self.tables = Tables(parser, {"use_align_attribute": True})
        self.reset()

    def reset(self) -> None:
        self.references: dict[str, dict[str, str]] = {}
        self.footnotes: dict[str, Element] = {}

    def define_footnote(self, label: str, element: Element) -> None:
        self.footnotes.setdefault(label_key(label), element)

    def is_table(self, header: str, rule: str) -> bool:
        if not TABLE_RULE.match(rule):
            return False
        self.tables.columns = len(re.findall("-+", rule))
        return self.tables.test(Element("div"), f"{without_comments(header)}\n{rule}")

    def finish(self, leaf: Leaf, parent: Element, *, ended: bool) -> None:
        element, text = leaf.element, "\n".join(leaf.lines)
        if leaf.end and not ended:
            element.set("unclosed", "")
        match element.tag:
            case "p" | "h1" | "h2":
                self._paragraph(element, parent, text.rstrip(" \t"))
            case "table":
                self._table(element, leaf.lines)
            case "indented":
                while not leaf.lines[-1].strip(" \t"):
                    leaf.lines.pop()
                element.tag = "fence"
                element.set("source", "\n".join(leaf.lines) + "\n")
            case "fence":
                element.set("source", text + "\n" if leaf.lines else "")
            case "formula":
                tex, name = formula_in(text)
                element.attrib.update(source=tex, name=name)
            case _:
                element.set("source", text)

    def _paragraph(self, element: Element, parent: Element, text: str) -> None:
        line, start = int(element.attrib["line"]), 0
        while found := DEFINITION.match(text, start):
            url_line = line + text.count("\n", start, found.start("url"))
            reference = {**target(found), "defined": str(url_line)}
            self.references.setdefault(label_key(found["label"]), reference)
            line, start = line + found[0].count("\n"), found.end()
        if parent[0] is element and not start:
            if parent.tag == "blockquote" and (callout := CALLOUT.match(text)):
                _make_callout(parent, callout)
                line, start = line + 1, callout.end()
            elif parent.tag == "li" and element.tag == "p" and (task := TASK.match(text)):
                parent.set("class", "task")
                element.set("task", task[1])
                start = task.end()
        if len(parent) > 1 and parent[-2].tag == "formula" and (named := NAME_LINE.match(text)):
            parent[-2].set("name", named["name"])
            line, start = line + 1, named.end()
        element.set("line", str(line))
        element.text = text[start:]
        if element.text in ("", "[TOC]"):  # A long page has its contents anyway.
            element.tag = "nothing"
        elif element.tag == "p" and self.parser.blockprocessors:
            self._offer(element, parent)

    def _offer(self, paragraph: Element, parent: Element) -> None:
        """Let any extension's block processor take a paragraph."""
        blocks = [paragraph.text or ""]
        parent.remove(paragraph)
        for processor in self.parser.blockprocessors:
            if processor.test(parent, blocks[0]) and processor.run(parent, blocks) is not False:
                return self.parser.parseBlocks(parent, blocks)
        return parent.append(paragraph)

    def _table(self, element: Element, rows: list[str]) -> None:
        line = int(element.attrib["line"])
        # Short rows are padded, so a small text could otherwise ask for millions of cells.
        if len(self.tables.separator) * len(rows) > 1000 + sum(map(len, rows)):
            raise LimitError(line, "Most cells of this table are missing.", "Fill in its rows.")
        self.tables.run(element, ["\n".join(map(without_comments, rows))])
        head, body = element[0]
        element[:] = [head, body] if len(rows) > 2 else [head]
        for offset, row in [(0, head[0]), *enumerate(body, 2)]:
            for cell in row:
                cell.set("line", str(line + offset))
