"""A page's title, anchors, contents and searchable text, read off its HTML."""

import re
from collections import Counter
from unicodedata import category

from .document import MARKER, Document, Heading, Section
from .syntax import TAG, decode_entities

# The writer leaves headings in this form, since their ids depend on the whole page.
HEADING = re.compile("\x02h([1-6])(.*?)\x02/h", re.DOTALL)
FOOTNOTE_MARK = r'<sup class="footnote-ref"><a [^<]*</a></sup>|<a class="footnote-back"[^<]*</a>'
NOT_PROSE = re.compile(
    rf'<math alttext="([^"]*)"(?:(?!<math).)*?</math>|{FOOTNOTE_MARK}'
    r"|<(script|style)[\s>](?:(?!<\2).)*?</\2\s*>",
    re.DOTALL | re.IGNORECASE,
)
BREAK = re.compile(r"<(?=(?:br|/(?:p|li|td|th|div|summary|h[1-6]))\b)", re.IGNORECASE)
TAGS = re.compile(TAG)
LINK_OR_ID = re.compile(rf'{FOOTNOTE_MARK}|(?=</?[aA][\s>]){TAG}| id="[^"<>]*"(?=[^<>]*>)')
KEPT_IN_ANCHORS = ("L", "M", "Nd", "Nl", "Pc")  # Unicode's letters, marks, numerals and "_".


def pending_heading(level: int, html: str) -> str:
    return f"\x02h{level}{html}\x02/h"


def plain_text(html: str) -> str:
    if "<" in html:
        html = NOT_PROSE.sub(lambda found: found[1] or "", html)
        html = TAGS.sub("", BREAK.sub(" <", html))
    return " ".join(decode_entities(html).split())


def _slug(text: str) -> str:
    text = text.strip().lower().replace(" ", "-")
    return "".join(c for c in text if c == "-" or category(c).startswith(KEPT_IN_ANCHORS))


def _anchors(texts: list[str], taken: set[str]) -> list[str]:
    """GitHub's anchors, except that a star is spelt out where it alone tells headings apart."""
    texts = [MARKER.sub("", text) for text in texts]
    starless = {_slug(text) for text in texts if "*" not in text}
    repeats: Counter[str] = Counter()
    anchors = []
    for text in texts:
        base = _slug(text)
        if "*" in text and base in starless:
            base = _slug(text.replace("*", "-star"))
        anchor = base = base or "section"
        while anchor in taken:
            repeats[base] += 1
            anchor = f"{base}-{repeats[base]}"
        taken.add(anchor)
        anchors.append(anchor)
    return anchors


def outline(html: str, document: Document, block_markers: set[str]) -> None:
    """Fills in `document` from the writer's HTML."""

    def section(anchor: str, heading: str, body: str) -> Section:
        text = MARKER.sub(lambda found: "" if found[0] in block_markers else found[0], body)
        return Section(anchor, heading, plain_text(text))

    opening, *rest = HEADING.split(html)
    levels, contents, bodies = rest[::3], rest[1::3], rest[2::3]
    texts = [plain_text(content) for content in contents]
    anchors = _anchors(texts, document.ids)
    parts = [opening]
    if (first := section("", "", opening)).text:
        document.sections.append(first)
    for index, anchor in enumerate(anchors):
        level, content = int(levels[index]), contents[index]
        document.sections.append(section(anchor, texts[index], bodies[index]))
        if index == 0:
            document.title = texts[0]
        if index == 0 and level == 1 and not opening.strip():
            document.title_html, document.title_id = content, anchor
        else:
            document.headings.append(Heading(level, anchor, LINK_OR_ID.sub("", content)))
            if 2 <= level <= 4:
                content += (
                    f'<a class="anchor" href="#{anchor}" aria-label="Link to this section">#</a>'
                )
            parts.append(f'<h{level} id="{anchor}">{content}</h{level}>')
        parts.append(bodies[index])
    document.html = "".join(parts).strip()
