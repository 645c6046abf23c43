"""Inline patterns. Each keeps the text it swallowed as `source`, so lines can still be counted."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown, treeprocessors
from markdown.inlinepatterns import InlineProcessor
from markdown.util import INLINE_PLACEHOLDER_RE, AtomicString

from .citations import CITATION
from .labels import KINDS
from .leaves import Leaves
from .limits import check_length
from .syntax import PUNCTUATION, TAG, TARGET, balanced, decode_entities, label_key, target
from .tex.delimiters import INLINE

Result = tuple[Element | None, int | None, int | None]
NO_MATCH = (None, None, None)

TEXT_IN_BRACKETS = balanced(r"[^\[\]]++", r"\[", r"\]") + "*+"
AFTER_TEXT = re.compile(rf"{TARGET}|\[(?!\^)(?P<label>[^\[\]]*+)\]|(?P<term>\{{\.)|", re.DOTALL)
MAY_HOLD_MARKUP = re.compile(r"[\\`$<\[*_~@]|:(?://|[\w+-]++:)|www\.|  \n|\+\+")


class Inlines(treeprocessors.InlineProcessor):
    """Runs the patterns one block at a time, and only where one of them could match."""

    may_match = MAY_HOLD_MARKUP

    def run(self, tree: Element, ancestors: list[str] | None = None) -> Element:
        holder = Element("div")
        for block in [block for block in tree.iter() if block.text]:
            text = block.text or ""
            check_length(text, int(block.get("line", 0)))
            if self.may_match.search(text):
                holder[:] = [block]
                super().run(holder)
        return tree


class Verbatim(InlineProcessor):
    """Everything whose inside is not Markdown. Whichever starts first wins."""

    PATTERN = rf"""(?x)
        (?=[\\`$<\]])(?:{INLINE}
      | \\(?P<equation>(?:eq)?ref\{{[^{{}}]++\}})
      | \\(?P<character>{PUNCTUATION})
      | \\(?P<br>)(?=\n)
      | `(?P<code>`*+)
      | <(?P<uri>[A-Za-z][A-Za-z0-9+.-]{{1,31}}:[^\s<>]*+)>
      | <(?P<email>[\w.+-]++@[\w.-]++)>
      | <(?P<raw>iframe\b[^<>]*+>[^<]*+</iframe>|!--(?:(?!<!--).)*?-->|{TAG[1:]})
      | \](?P<target>{TARGET}))
    """

    def __init__(self) -> None:
        super().__init__(self.PATTERN)
        self.unmatched: set[str] = set()

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        if not m.pos:
            self.unmatched.clear()
        kind, end = str(m.lastgroup), m.end()
        if kind == "code":
            end = self._end_of_code(m[0], data, end)
        if kind == "target" or (kind == "code" and end == m.end()):
            return None, m.start(), end  # Passed over, so that a link's URL stays as typed.
        element = Element(kind, source=data[m.start() : end])
        if kind in ("uri", "email"):
            element.tag, element.text = "a", AtomicString(m[kind].replace("&", "&amp;"))
            element.set("href", m[kind] if kind == "uri" else "mailto:" + m[kind])
        elif kind.endswith("math"):
            element.tag = "math"
            element.attrib.update(tex=m[kind], kind=kind)
        return element, m.start(), end

    def _end_of_code(self, ticks: str, data: str, start: int) -> int:
        if ticks not in self.unmatched:
            for run in re.compile("`+").finditer(data, start):
                if run[0] == ticks:
                    return run.end()
            self.unmatched.add(ticks)
        return start


class Links(InlineProcessor):
    """Links or images, with their target in parentheses or in a definition, and footnote marks."""

    def __init__(self, tag: str, md: Markdown, leaves: Leaves) -> None:
        opener = r"!\[" if tag == "img" else r"\["
        super().__init__(rf"{opener}(?=({TEXT_IN_BRACKETS})\])", md)
        self.tag, self.leaves = tag, leaves

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        text, start = m[1], m.end(1) + 1
        if text.startswith("^") and (key := self._key(text[1:])) in self.leaves.footnotes:
            return (Element("noteref", key=key), m.start(), start) if self.tag == "a" else NO_MATCH
        after = AFTER_TEXT.match(data, start)
        if not after or after["term"] or (self.tag == "a" and "](" in text):
            return NO_MATCH
        if after[0].startswith("("):
            attributes = target(after)
        elif found := self.leaves.references.get(self._key(after["label"] or text)):
            attributes = found
        else:
            return NO_MATCH
        element = Element(self.tag, attributes, source=after[0])
        element.text = text
        return element, m.start(), after.end()

    def _key(self, label: str) -> str:
        stash = self.md.treeprocessors["inline"].stashed_nodes  # type: ignore[attr-defined]
        return label_key(INLINE_PLACEHOLDER_RE.sub(lambda m: stash[m[1]].get("source", ""), label))


class Terms(InlineProcessor):
    """`[text]{.name}`"""

    def __init__(self) -> None:
        super().__init__(rf"\[({TEXT_IN_BRACKETS})\]\{{\.([A-Za-z][\w-]*+)\}}")

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        element = Element("span", {"class": f"term {m[2]}"})
        element.text = m[1]
        return element, m.start(), m.end()


class Mentions(InlineProcessor):
    """`[@key]` and `@fig-name`, but not the middle of an address."""

    ANCESTOR_EXCLUDES = ("a", "img")

    def __init__(self, *, with_citations: bool) -> None:
        name = rf"(?:{'|'.join(KINDS)})-[A-Za-z0-9_]++(?:-[A-Za-z0-9_]++)*+"
        reference = rf"@(?<![A-Za-z0-9_.+/@-]@)(?P<name>{name})(?![@/]|\.[A-Za-z])"
        citation = rf"|(?!\[[^@\[\]]*+@{name}){CITATION}" if with_citations else ""
        super().__init__(reference + citation)

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        return Element("reference" if m["name"] else "citation", source=m[0]), m.start(), m.end()


class BareLinks(InlineProcessor):
    """Web and mail addresses in prose. Closing punctuation belongs to the sentence."""

    ANCESTOR_EXCLUDES = ("a", "img")

    def __init__(self) -> None:
        part = balanced(r"[^\s<()\x02\u3000-\u303f\uff00-\uff20]", r"\(", r"\)")
        super().__init__(
            rf"(?:h(?<![A-Za-z0-9].)ttps?://|w(?<![\w./@-].)ww\.)(?=\w){part}++"
            r"|@(?<=[\w+-]@)[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*\.[A-Za-z]{2,}+(?![\w@-])"
        )

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        start, text = m.start(), m[0].rstrip("?!.,:;*_~'\"]”’")
        end = start + len(text)
        scheme = {"h": "", "w": "http://", "@": "mailto:"}[text[0]]
        if text[0] == "@":
            before = data[max(0, start - 64) : start]
            name = re.findall(r"[A-Za-z0-9][A-Za-z0-9._+-]*+$", before)
            if not name:
                return NO_MATCH
            start -= len(name[0])
        element = Element("a", href=scheme + decode_entities(data[start:end]))
        element.text = AtomicString(data[start:end])
        return element, start, end


class Breaks(InlineProcessor):
    """Two spaces at the end of a line."""

    def __init__(self) -> None:
        super().__init__(r"  (?<!   ) *+(?=\n)")

    def handleMatch(self, m: re.Match[str], data: str) -> Result:  # type: ignore[override]
        return Element("br"), m.start(), m.end()
