"""The lines that open MkDocs' blocks: `!!! note`, `??? tip`, `=== "Tab"` and `<div markdown>`."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple
from xml.etree.ElementTree import HTML_EMPTY

from .boxes import KINDS
from .syntax import ATTRIBUTE, TAG, TAG_NAME

BOX = re.compile(
    r'(!!!|\?\?\?\+?) *(?P<kinds>[\w-]+(?: +[\w-]+)*)? *(?:["“](?P<title>.*)["”])?\s*$'
)
TAB = re.compile(r'===(?P<flags>[+!]{0,2}) *"(?P<title>.*)"\s*$')
_MARKDOWN = r"""\s+markdown(?:=(?:"[^"0]*"|'[^'0]*'|[1a-z]+))?(?=[\s>])"""
HOLDER = re.compile(
    rf"<(?=[^>]*?{_MARKDOWN})(?!span)(?P<tag>{TAG_NAME})(?:{ATTRIBUTE})*+\s*>", re.IGNORECASE
)
CENTRE = re.compile(r"</?center\b", re.IGNORECASE)
SIGN_OF_MARKDOWN = re.compile(r"\]\(|[$*`|]")
NOT_PROSE = re.compile(r"<(?:pre|script|style|svg|textarea)\b", re.IGNORECASE)
MAX_CLOSED_LINES = 20  # Of HTML that Markdown may follow at once.


class Box(NamedTuple):
    kind: str
    title: str | None  # "" for none, and None for the kind's own.
    fold: str  # "open", "closed", or "" if it does not fold.


def read_box(text: str, later: Iterable[str]) -> Box | None:
    """`??? Who knows` is prose, unless an indented line follows."""
    found = BOX.match(text)
    if not found or (found["kinds"] is None and found["title"] is None):
        return None
    following = next((line for line in later if line.strip("> \t")), "").lstrip(">")
    is_plainly_meant = found["title"] is not None or found["kinds"].lower() in KINDS
    if not is_plainly_meant and not following.startswith(("    ", "\t")):
        return None
    fold = {"!!!": "", "???": "closed", "???+": "open"}[found[1]]
    return Box((found["kinds"] or "note").split()[0], found["title"], fold)


def centres_markdown(text: str, later: Iterable[str]) -> bool:
    """Courses write `<center>![A map](map.png)</center>`, which MkDocs long read as prose."""
    if not CENTRE.match(text):
        return False
    block = "\n".join([text, *takewhile(str.strip, later)])
    return bool(SIGN_OF_MARKDOWN.search(block)) and not NOT_PROSE.search(block)


def follows_html(text: str, html: list[str]) -> bool:
    """Whether a line is Markdown after HTML that has ended, as after `<div id="a"></div>`."""
    is_markdown = text[0] == "#" or (text[0] != "<" and SIGN_OF_MARKDOWN.search(text))
    if not (is_markdown and len(html) <= MAX_CLOSED_LINES and html[-1].rstrip().endswith(">")):
        return False
    block, depth = "\n".join(html), 0
    for tag in (found[0] for found in re.finditer(TAG, block)):
        is_empty = tag.endswith("/>") or re.findall(TAG_NAME, tag)[0].lower() in HTML_EMPTY
        depth += 0 if is_empty else -1 if tag.startswith("</") else 1
    return depth == 0 and not NOT_PROSE.search(block)


def without_markdown_attribute(tag: str) -> str:
    return re.sub(_MARKDOWN, "", tag, count=1, flags=re.IGNORECASE)
