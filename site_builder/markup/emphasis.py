"""Emphasis and strikethrough by GitHub's rules, except that `A*` and `2*h` keep their stars."""

import re

from markdown import Markdown
from markdown.inlinepatterns import DelimiterProcessor

LETTER = r"[^\W_]"
RUN = re.compile(r"\*+|_+|~+")
PRODUCT = re.compile(r"(?<=[A-Za-z0-9α-ω)\]])\*(?=[A-Za-z0-9α-ω(])")
STRESSED_PART = re.compile(r"(?<![*0-9])\*[A-Za-z]{2,20}\*(?![*0-9])")


def _boundary(token: str) -> re.Pattern[str]:
    """Sorts a run of `token` into the groups that Python-Markdown asks for."""
    run = re.escape(token) + "++"
    opens = rf"(?:(?={run}{LETTER})|(?<!{LETTER})(?={run}\S))"
    closes = rf"(?:(?<={LETTER})|(?<=\S)(?!{run}{LETTER}))"
    if token == "_":
        opens, closes = rf"(?<!{LETTER}){opens}", rf"(?!{run}{LETTER}){closes}"
    return re.compile(
        rf"(?:{opens}{closes}(?P<ambiguous>{run})|{closes}(?P<end>{run})|{opens}(?P<start>{run}))"
    )


class Emphasis(DelimiterProcessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__("*", "strong,em", md)
        self.add("_", "strong,em")
        self.add("~", "del", double=True)
        for token, delimiter in self.delimiters.items():
            delimiter.boundary = _boundary(token)

    def search(self, data: str, start: int) -> re.Match[str] | None:
        for run in RUN.finditer(data, start):
            self.positions.extend(range(*run.span()))
            found = self.match_at(data, run.start())
            if found and (found.lastgroup != "end" or self.delimiters[run[0][0]].stack):
                return found
        return None

    def match_at(self, data: str, i: int, before: str | None = None) -> re.Match[str] | None:
        if PRODUCT.match(data, i) and not _in_word(data, i):
            return None
        return super().match_at(data, i, before)

    def is_blocked(
        self, opener: tuple[int, int, bool, int, int], closer: int, ambiguous: bool
    ) -> bool:
        """The lone star in `**A* search**` closes nothing."""
        return (opener[3], closer) == (2, 1) or super().is_blocked(opener, closer, ambiguous)


def _in_word(data: str, i: int) -> bool:
    """Whether the star at `i` is one of a pair around part of a word: `un*believ*able`."""
    if STRESSED_PART.match(data, i):
        return True
    pair = STRESSED_PART.match(data, max(0, data.rfind("*", max(0, i - 21), i)))
    return pair is not None and pair.end() == i + 1
