"""Definition lists. Python-Markdown's own would see only a definition's first paragraph."""

import re
from xml.etree.ElementTree import Element, SubElement

EXTENSION = "def_list"
MARK = re.compile(r":(?=[ \t]+\S)")


def may_define(siblings: Element) -> bool:
    """A heading can stand for the term."""
    return len(siblings) > 0 and siblings[-1].tag in ("p", "dl", "h2", "h3", "h4", "h5", "h6")


def add_definition(siblings: Element, line: int, *, is_tight: bool) -> Element:
    """Each line of a paragraph just above it becomes a term."""
    terms = siblings[-1] if len(siblings) and siblings[-1].tag == "p" else None
    if terms is not None:
        siblings.remove(terms)
    is_continued = len(siblings) > 0 and siblings[-1].tag == "dl"
    listing = siblings[-1] if is_continued else SubElement(siblings, "dl", line=str(line))
    if terms is not None:
        for number, term in enumerate((terms.text or "").split("\n"), int(terms.attrib["line"])):
            SubElement(listing, "dt", line=str(number)).text = term.strip()
    return SubElement(listing, "dd", {"tight": ""} if is_tight else {})
