"""Emphasis and strikethrough by GitHub's rules, except that `A*` and `2*h` keep their stars."""

import re

from markdown import Markdown
from markdown.inlinepatterns import DelimiterProcessor

LETTER = r"[^\W_]"
# Stars after an operand open nothing: `h*w`, `(a+b)*c`, `x**2`. `un*believ*able` is exempt.
OPERATOR = r"(?<=[A-Za-z0-9α-ω)\]])(?:\*(?![A-Za-z]{2,}+\*)[\w(]|\*\*(?!\w++\*\*)(?:\d|[a-z]\b))"
# The star in `2*h` closes nothing either.
AFTER_NUMBER = r"(?<=[0-9])\*[A-Za-z0-9(]"


def _boundary(token: str) -> re.Pattern[str]:
    """Sorts a run of `token` into the groups that Python-Markdown asks for."""
    mark = re.escape(token)
    run = mark + "++"
    opens = rf"(?:(?={run}{LETTER})|(?<!{LETTER})(?={run}\S))"
    closes = rf"(?:(?<={LETTER})|(?<=\S)(?!{run}{LETTER}))"
    if token == "*":
        opens, closes = f"(?!{OPERATOR}|{AFTER_NUMBER}){opens}", f"(?!{AFTER_NUMBER}){closes}"
    else:
        unless_double = "(?=~~)|" if token == "~" else ""
        opens += f"(?:{unless_double}(?<!{LETTER}))"
        closes += f"(?:{unless_double}(?!{run}{LETTER}))"
    return re.compile(
        rf"(?<!{mark})(?:{opens}{closes}(?P<ambiguous>{run})"
        rf"|{closes}(?P<end>{run})|{opens}(?P<start>{run}))"
    )


class Emphasis(DelimiterProcessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__("*", "strong,em", md)
        self.add("_", "strong,em")
        self.add("~", "del,del")
        for token, delimiter in self.delimiters.items():
            delimiter.boundary = _boundary(token)

    def is_blocked(
        self, opener: tuple[int, int, bool, int, int], closer: int, ambiguous: bool
    ) -> bool:
        """The lone star in `**A* search**` closes nothing."""
        return (opener[3], closer) == (2, 1) or super().is_blocked(opener, closer, ambiguous)
