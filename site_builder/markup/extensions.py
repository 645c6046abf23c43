"""Syntax that comes from Python-Markdown's and pymdown-extensions' own extensions.

Each is loaded only for a page that may use it, since some are slow to import.
"""

import re
from collections.abc import Callable
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from .attributes import LIST, register_attributes

# Not within a word, a time or a slice: `a:b:c`, `x[1:100:2]`.
EMOJI = r"(:(?<![A-Za-z0-9:\[]:)[+\-\w]++:)(?![A-Za-z0-9\]])"
EMOJI_IN_LINK = r":[a-z_]++:[^\[\]\n]{0,200}+\][(\[]"
ICON = r":(?:material|octicons|fontawesome|simple)-[a-z0-9-]++:"
KEYS = r"\+\+[\w\"']"


class _Icons(InlineProcessor):
    """Material for MkDocs' ornaments, which are not shipped. A tick or a cross has a meaning."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        ornament = re.compile(LIST).match(data, m.end())
        sign = (
            "✓"
            if re.search("-check(?![a-z])", m[0])
            else "✗"
            if re.search("-(close|x|xmark)\\b", m[0])
            else ""
        )
        return sign, m.start(), (ornament or m).end()


def _emoji(md: Markdown) -> None:
    from pymdownx import emoji

    options = {"emoji_index": emoji.twemoji, "emoji_generator": emoji.to_alt}
    md.registerExtensions(["pymdownx.emoji"], {"pymdownx.emoji": options})
    md.inlinePatterns["emoji"].compiled_re = re.compile(EMOJI)
    md.inlinePatterns.register(_Icons(ICON), "icons", 76)


ALWAYS: dict[str, tuple[re.Pattern[str], Callable[[Markdown], object]]] = {
    "attr_list": (re.compile(LIST), register_attributes),
    "emoji": (re.compile(rf"{EMOJI}|{ICON}|{EMOJI_IN_LINK}"), _emoji),
    "keys": (re.compile(KEYS), lambda md: md.registerExtensions(["pymdownx.keys"], {})),
}


def needed_by(text: str) -> tuple[str, ...]:
    return tuple(name for name, (sign, _) in ALWAYS.items() if sign.search(text))


def register(md: Markdown, name: str) -> None:
    if name in ALWAYS:
        ALWAYS[name][1](md)
    else:
        md.registerExtensions([name], {})
