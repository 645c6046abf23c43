"""HTML comments, which may start anywhere in a line and hold blank lines."""

import re

_PIECES = re.compile(r"\\.|(`+).*?(?:\1|$)|(?P<comment><!--.*?(?:(?P<end>-->)|$))", re.DOTALL)


def comment_end(text: str, lines: list[str], following: int) -> int:
    """The index after the line that ends a comment which `text` leaves open; else `following`."""
    while "<!--" in text and any(m["comment"] and not m["end"] for m in _PIECES.finditer(text)):
        marked = (at for at in range(following, len(lines)) if re.search("<!--|-->", lines[at]))
        at = next(marked, None)
        inside, end, text = ("" if at is None else lines[at]).partition("-->")
        if at is None or not end or "<!--" in inside:
            break  # It is never closed, so it is text.
        following = at + 1
    return following


def without_comments(text: str) -> str:
    return _PIECES.sub(lambda m: "" if m["end"] else m[0], text) if "<!--" in text else text
