"""HTML that the author typed: its URLs are resolved, and it cannot break the page around it."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import HTML_EMPTY

from .document import Link
from .syntax import ATTRIBUTE, TAG, TAG_NAME, decode_entities

PIECE = re.compile(rf"<!--.*?(?:-->|\Z)|(?=</?(?P<name>{TAG_NAME})){TAG}|<", re.DOTALL)
ATTRIBUTES = re.compile(ATTRIBUTE)
SRCSET_ENTRY = re.compile(r"([^\s,](?:\S*[^\s,])?)((?:\s[^,]*)?)")
# A browser reads all that follows one of these as text, up to its end tag.
RAW_TEXT = {"iframe", "noembed", "noframes", "script", "style", "textarea", "title", "xmp"}
END_TAG_OPTIONAL = {"dd", "dt", "li", "option", "p", "tbody", "td", "th", "thead", "tr"}


class RawHtml:
    def __init__(self, resolve: Callable[[Link], str], ids: set[str]) -> None:
        self.resolve, self.ids = resolve, ids
        self.open: Counter[str] = Counter()
        self.in_link = False

    def rewrite(self, source: str, line: int) -> str:
        parts, position, unclosed = [], 0, {"plaintext"}
        while piece := PIECE.search(source, position):
            parts.append(source[position : piece.start()])
            line += parts[-1].count("\n")
            html, name, position = piece[0], (piece["name"] or "").lower(), piece.end()
            if html.startswith("<!--"):
                html = ""
            elif not name or name in unclosed:
                html = escape(html)
            elif html.startswith("</") and name != "br":
                self.in_link &= name != "a"
                html = html if self.open[name] else escape(html)
                self.open[name] = max(0, self.open[name] - 1)
            elif name not in RAW_TEXT:
                self.open[name] += name not in HTML_EMPTY and not html.endswith("/>")
                html = self._start_tag(html, name, line)
            elif end := re.compile(rf"</{name}\s*>", re.IGNORECASE).search(source, position):
                html = self._start_tag(html, name, line) + source[position : end.end()]
                position = end.end()
            else:
                unclosed.add(name)
                html = escape(html)
            parts.append(html)
            line += source.count("\n", piece.start(), position)
        return "".join(parts) + source[position:]

    def end_tags(self) -> str:
        """Closes what the author left open."""
        names = [name for name in self.open.elements() if name not in END_TAG_OPTIONAL]
        self.open.clear()
        return "".join(f"</{name}>" for name in reversed(names))

    def _start_tag(self, tag: str, name: str, line: int) -> str:
        position = 0

        def rewrite(found: re.Match[str]) -> str:
            nonlocal line, position
            key, typed = found[1].lower(), found[2]
            if typed is None:
                return found[0]
            line, position = line + tag.count("\n", position, found.start(2)), found.start(2)
            value = decode_entities(typed[1:-1] if typed[0] in "\"'" else typed)
            if key == "id" or (key, name) == ("name", "a"):
                self.ids.add(value)
            self.in_link |= (name, key) == ("a", "href")
            if key == "srcset":
                value = SRCSET_ENTRY.sub(
                    lambda m: self.resolve(Link(m[1], line, True)) + m[2], value
                )
            elif key in ("href", "src", "poster") or (key, name) == ("data", "object"):
                value = self.resolve(Link(value.strip(), line, name not in ("a", "area")))
            else:
                return found[0]
            return f' {key}="{escape(value)}"'

        return ATTRIBUTES.sub(rewrite, tag)
