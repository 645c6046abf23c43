"""An article's Markdown to HTML, with the facts about it that the generator needs."""

from .converter import convert
from .document import (
    CellSlot,
    DemoSlot,
    Document,
    Heading,
    Link,
    Section,
    Slot,
    ValueSlot,
    fill,
)
from .highlight import highlight_lines

__all__ = [
    "CellSlot",
    "DemoSlot",
    "Document",
    "Heading",
    "Link",
    "Section",
    "Slot",
    "ValueSlot",
    "convert",
    "fill",
    "highlight_lines",
]
