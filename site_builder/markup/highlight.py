"""Code to HTML with Pygments' short class names."""

from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from pygments.token import STANDARD_TYPES, Token, _TokenType

if TYPE_CHECKING:
    from pygments.lexer import Lexer


@lru_cache(maxsize=256)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False) if language else None
    except ClassNotFound:
        return None


@cache
def _class_name(kind: _TokenType) -> str:
    if kind is Token.Name or kind in Token.Text or kind in Token.Punctuation:
        return ""
    return STANDARD_TYPES[kind] if kind in STANDARD_TYPES else _class_name(kind.parent or Token)


def highlight_lines(source: str, language: str) -> list[str]:
    """One string of HTML for each line. An unknown language gives plain text."""
    if not source:
        return []
    source = source.removesuffix("\n")
    lexer = _lexer(language)
    if lexer is None:
        return escape(source, quote=False).split("\n")
    parts = []
    for kind, text in lexer.get_tokens(source + "\n"):
        html = escape(text, quote=False)
        if name := _class_name(kind):
            lines = html.split("\n")
            html = "\n".join(f'<span class="{name}">{x}</span>' if x.strip() else x for x in lines)
        parts.append(html)
    return "".join(parts).removesuffix("\n").split("\n")
