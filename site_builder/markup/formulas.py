"""TeX to MathML. math-core loads with the first formula."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from .document import without_controls
from .limits import MAX_FORMULA

if TYPE_CHECKING:
    from math_core import LatexToMathML


class FormulaError(Exception):
    """`offset` is the position of the mistake in the formula."""

    def __init__(self, message: str, offset: int = 0) -> None:
        self.message, self.offset = message, offset


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def mathml(tex: str, *, display: bool) -> str:
    """The source is kept as `alttext`, which is what site search reads."""
    from math_core import LatexError

    # math-core crashes the process on very deep nesting, which length or macros could reach.
    if len(tex) > MAX_FORMULA:
        raise FormulaError(f"This formula is longer than {MAX_FORMULA:,} characters.")
    if macro := re.search(r"\\(?:[gex]?def|(?:re)?newcommand|providecommand)(?![A-Za-z])", tex):
        raise FormulaError("A formula cannot define macros.", macro.start())
    try:
        html = _converter().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise FormulaError(f"Bad TeX: {reason}", int(offset)) from None
    return f'<math alttext="{escape(tex.strip())}"' + without_controls(html.removeprefix("<math"))
