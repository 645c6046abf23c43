"""What a conversion returns, and the markers that hold a place for Python's results."""

import re
from collections.abc import Mapping

from msgspec import Struct

from site_builder.problems import Problem

MARKER = re.compile("\x02slot[0-9]+\x03")


class Link(Struct, frozen=True):
    """A URL as the author typed it. `embedded` tells images and other resources from links."""

    url: str
    line: int
    embedded: bool


class Heading(Struct, frozen=True):
    """An entry for the contents. `html` holds no links."""

    level: int
    id: str
    html: str


class Section(Struct, frozen=True):
    """Plain text under one heading. Before the first one, `id` and `heading` are ""."""

    id: str
    heading: str
    text: str


class DemoSlot(Struct, frozen=True):
    name: str
    options: str
    line: int
    marker: str


class CellSlot(Struct, frozen=True):
    name: str
    source: str
    line: int
    marker: str


class ValueSlot(Struct, frozen=True):
    expression: str
    line: int
    marker: str


Slot = DemoSlot | CellSlot | ValueSlot


class Document(Struct):
    html: str = ""
    title: str = ""
    title_html: str = ""
    title_id: str = ""
    summary: str = ""
    headings: list[Heading] = []
    ids: set[str] = set()
    sections: list[Section] = []
    slots: list[Slot] = []
    problems: list[Problem] = []


def marker(number: int) -> str:
    return f"\x02slot{number}\x03"


def without_controls(text: str) -> str:
    """Markers and Python-Markdown's placeholders are made of these, so no author may type them."""
    return text.replace("\x00", "\ufffd").replace("\x02", "\ufffd").replace("\x03", "\ufffd")


def fill(text: str, replacements: Mapping[str, str]) -> str:
    """Replace markers in one pass, so that a replacement is never searched. Others stay."""
    return MARKER.sub(lambda found: replacements.get(found[0], found[0]), text)
