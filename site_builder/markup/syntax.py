"""Pieces of GitHub's grammar that both the block and the inline stage use."""

import html
import re
from html.entities import html5

PUNCTUATION = r"[!-/:-@\[-`{-~]"

ATTRIBUTE = r"""\s++([A-Za-z_:][\w.:-]*+)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+"""
TAG_NAME = r"[A-Za-z][A-Za-z0-9-]*+"
TAG = rf"<(?:{TAG_NAME}(?:{ATTRIBUTE})*+\s*+/?|/{TAG_NAME}\s*+)>"


def balanced(atom: str, opener: str, closer: str, depth: int = 4) -> str:
    """A pattern for one `atom`, or for atoms in brackets that nest up to `depth`."""
    inner = balanced(atom, opener, closer, depth - 1) if depth > 1 else atom
    return rf"(?:{atom}|{opener}(?:{inner})*+{closer})"


_URL_PART = balanced(r"[^\x00- ()\\]++|\\[^\x00- ]?", r"\(", r"\)")
URL = rf"(?P<url><(?:[^<>\n\\\x02]|\\.)*+>|(?!<){_URL_PART}++)"
TITLE = r"""(?P<title>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\))"""
TARGET = rf"\(\s*+(?:{URL}(?:\s++{TITLE})?)?\s*+\)"

_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|(?P<name>[A-Za-z0-9]{1,32}));"
ENTITY = re.compile(_ENTITY)
_ESCAPE_OR_ENTITY = re.compile(rf"\\{PUNCTUATION}|{_ENTITY}")


def _character(found: re.Match[str]) -> str:
    if found["name"]:
        return html5.get(found["name"] + ";", found[0])
    return found[0][1] if found[0][0] == "\\" else html.unescape(found[0])


def decode_entities(text: str) -> str:
    """Unlike `html.unescape`, this needs the semicolon, so `?a=1&copy=2` survives."""
    return ENTITY.sub(_character, text) if "&" in text else text


def target(found: re.Match[str]) -> dict[str, str]:
    """The attributes of a link, from a match of URL and TITLE."""
    url = found["url"] or ""
    typed = {"href": url[1:-1] if url.startswith("<") else url}
    if found["title"]:
        typed["title"] = found["title"][1:-1]
    return {name: _ESCAPE_OR_ENTITY.sub(_character, value) for name, value in typed.items()}


def label_key(label: str) -> str:
    return " ".join(label.split()).casefold()
