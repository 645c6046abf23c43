"""HTML that the author typed: its URLs are noted, and it cannot break the page around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from html import escape
from xml.etree.ElementTree import HTML_EMPTY, Element

from .syntax import ATTRIBUTE, TAG, TAG_NAME, decode_entities
from .tree import Address, Node, element, fragment

PIECE = re.compile(rf"<!--.*?(?:-->|\Z)|(?=</?(?P<name>{TAG_NAME})){TAG}|<", re.DOTALL)
ATTRIBUTES = re.compile(ATTRIBUTE)
# A browser reads all that follows one of these as text, up to its end tag.
RAW_TEXT = {"iframe", "noembed", "noframes", "script", "style", "textarea", "title", "xmp"}
END_TAG_OPTIONAL = {"dd", "dt", "li", "option", "p", "tbody", "td", "th", "thead", "tr"}
# What follows one of these is hidden, up to its end tag.
HIDING = {
    *("audio", "canvas", "datalist", "details", "dialog", "math", "meter", "noscript"),
    *("object", "progress", "rp", "select", "svg", "template", "video"),
}
MEANT = re.compile(r"[^>]*(?:\s(?:src|data)=|>\s*<(?:summary|source)\b)", re.IGNORECASE)


def find_strays(root: Element) -> dict[Element, set[int]]:
    """Where each piece of raw HTML names a hiding element that it does not mean to open."""
    unclosed: defaultdict[str, list[tuple[Element, int]]] = defaultdict(list)
    for item in [item for item in root.iter() if item.tag in ("raw", "html")]:
        for piece in PIECE.finditer(item.attrib["source"]):
            if (name := (piece["name"] or "").lower()) not in HIDING:
                continue
            if piece[0].startswith("</"):
                del unclosed[name][-1:]
            elif not piece[0].endswith("/>"):
                unclosed[name].append((item, piece.start()))
    strays = defaultdict(set)
    for item, start in (each for places in unclosed.values() for each in places):
        if not MEANT.match(item.attrib["source"], start):
            strays[item].add(start)
    return strays


class RawHtml:
    """`address` makes an attribute from its name, value and line, and whether it embeds."""

    def __init__(
        self, address: Callable[[str, str, int, bool], str | Address], ids: set[str]
    ) -> None:
        self.address, self.ids = address, ids
        self.open: Counter[str] = Counter()
        self.in_link = False

    def rewrite(self, source: str, line: int, strays: Collection[int]) -> Node:
        parts: list[Node] = []
        position, unclosed = 0, {"plaintext"}
        while piece := PIECE.search(source, position):
            parts.append(source[position : piece.start()])
            line += source.count("\n", position, piece.start())
            html, name, position = piece[0], (piece["name"] or "").lower(), piece.end()
            if html.startswith("<!--"):
                pass
            elif not name or name in unclosed or piece.start() in strays:
                parts.append(escape(html))
            elif html.startswith("</") and name != "br":
                self.in_link &= name != "a"
                parts.append(html if self.open[name] else escape(html))
                self.open[name] = max(0, self.open[name] - 1)
            elif name not in RAW_TEXT:
                self.open[name] += name not in HTML_EMPTY and not html.endswith("/>")
                parts.append(self._start_tag(html, name, line))
            elif end := re.compile(rf"</{name}\s*>", re.IGNORECASE).search(source, position):
                parts += self._start_tag(html, name, line), source[position : end.end()]
                position = end.end()
            else:
                unclosed.add(name)
                parts.append(escape(html))
            line += source.count("\n", piece.start(), position)
        return fragment(*parts, source[position:])

    def end_tags(self) -> str:
        """Closes what the author left open."""
        names = [name for name in self.open.elements() if name not in END_TAG_OPTIONAL]
        self.open.clear()
        return "".join(f"</{name}>" for name in reversed(names))

    def _start_tag(self, tag: str, name: str, line: int) -> Node:
        opening = 1 + len(name)
        attributes: list[str | Address] = []
        position = opening
        for found in ATTRIBUTES.finditer(tag):
            key, typed = found[1].lower(), found[2]
            if typed is None:
                continue
            value = decode_entities(typed[1:-1] if typed[0] in "\"'" else typed)
            if key == "id" or (key, name) == ("name", "a"):
                self.ids.add(value)
            self.in_link |= (name, key) == ("a", "href")
            if key in ("href", "src", "srcset", "poster") or (key, name) == ("data", "object"):
                line += tag.count("\n", position, found.start(2))
                address = self.address(key, value.strip(), line, name not in ("a", "area"))
                attributes += tag[position : found.start()], address
                line, position = line + typed.count("\n"), found.end()
        return element(tag[1:opening], [*attributes, tag[position:-1]], None)
