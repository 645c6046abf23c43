"""Code to HTML with Pygments' short class names. Lexers are slow to import, so they load on use."""

from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from pygments.token import STANDARD_TYPES, Token, _TokenType

from .limits import MAX_HIGHLIGHTED

if TYPE_CHECKING:
    from pygments.lexer import Lexer


@lru_cache(maxsize=256)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    if language in ("python", "py"):
        from .python_lexer import QuickPythonLexer

        return QuickPythonLexer(stripnl=False)
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


@cache
def _class_name(kind: _TokenType) -> str:
    if kind is Token.Name or kind[:1] in (Token.Text, Token.Punctuation):
        return ""
    return STANDARD_TYPES[kind] if kind in STANDARD_TYPES else _class_name(kind.parent or Token)


def highlight_lines(source: str, language: str) -> list[str]:
    """One string of HTML for each line. An unknown language gives plain text."""
    if not source:
        return []
    source = source.removesuffix("\n")
    lexer = _lexer(language) if language and len(source) <= MAX_HIGHLIGHTED else None
    if lexer is None:
        return escape(source, quote=False).split("\n")
    runs: list[tuple[str, list[str]]] = []
    latest = None
    for _, kind, text in lexer.get_tokens_unprocessed(source + "\n"):
        name = _class_name(kind)
        if name == latest:
            runs[-1][1].append(text)
        else:
            runs.append((latest := name, [text]))
    parts = []
    for name, texts in runs:
        html = "".join(texts).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        if name and "\n" in html:
            html = "\n".join(
                [line and f'<span class="{name}">{line}</span>' for line in html.split("\n")]
            )
        elif name and html:
            html = f'<span class="{name}">{html}</span>'
        parts.append(html)
    return "".join(parts).removesuffix("\n").split("\n")
