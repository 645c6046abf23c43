"""Emphasis and strikethrough by GitHub's rules, except that `A*` and `2*h` keep their stars."""

import re
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import DelimiterProcessor

LETTER = r"[^\W_]"
# Chinese, Japanese and Korean put no space after punctuation, as in `**注意：**这`.
SPACED_LETTER = r"[^\W_\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
# Stars after an operand open nothing: `h*w`, `(a+b)*c`, `x**2`. `un*believ*able` is exempt.
OPERATOR = r"(?<=[A-Za-z0-9α-ω)\]])(?:\*(?![A-Za-z]{2,}+\*)[\w(]|\*\*(?!\w++\*\*)(?:\d|[a-z]\b))"
# The star in `2*h` closes nothing either.
AFTER_NUMBER = r"(?<=[0-9])\*[A-Za-z0-9(]"


def _boundary(token: str) -> re.Pattern[str]:
    """Sorts a run of `token` into the groups that Python-Markdown asks for."""
    mark = re.escape(token)
    run = mark + "++"
    opens = rf"(?:(?={run}{LETTER})|(?<!{SPACED_LETTER})(?={run}\S))"
    closes = rf"(?:(?<={LETTER})|(?<=\S)(?!{run}{SPACED_LETTER}))"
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

    def search(self, data: str, start: int) -> Any:
        found = super().search(data, start)
        self._data, self._reached = data, found.end(0) if found else len(data)
        return found

    def is_blocked(
        self, opener: tuple[int, int, bool, int, int], closer: int, ambiguous: bool
    ) -> bool:
        """The lone star in `**A* search**` closes nothing."""
        is_inside_bold = (opener[3], closer) == (2, 1) and self._bold_closes_later()
        return is_inside_bold or super().is_blocked(opener, closer, ambiguous)

    def _bold_closes_later(self) -> bool:
        at = self._data.find(self._data[self._reached - 1] * 2, self._reached)
        found = at >= 0 and self.delimiters[self._data[at]].boundary.match(self._data, at)
        return bool(found and not found["start"])
