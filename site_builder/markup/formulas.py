"""TeX to MathML. math-core loads with the first formula."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from site_builder.problems import BuildError, Problem

from .limits import MAX_FORMULA

if TYPE_CHECKING:
    from math_core import LatexToMathML


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def displayed(tex: str, file: str, line: int) -> str:
    return f'<div class="math" tabindex="0">{mathml(tex, file, line, display=True)}</div>\n'


def mathml(tex: str, file: str, line: int, *, display: bool) -> str:
    """The source is kept as `alttext`, which is what site search reads."""
    from math_core import LatexError

    def mistake(message: str, offset: int = 0) -> BuildError:
        hint = "" if display else r"For a dollar sign, write \$."
        return BuildError(Problem(file, line + tex.count("\n", 0, offset), message, hint))

    # math-core crashes the process on very deep nesting, which length or macros could reach.
    if len(tex) > MAX_FORMULA:
        raise mistake(f"This formula is longer than {MAX_FORMULA:,} characters.")
    if macro := re.search(r"\\(?:[gex]?def|(?:re)?newcommand|providecommand)(?![A-Za-z])", tex):
        raise mistake("A formula cannot define macros.", macro.start())
    try:
        html = _converter().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise mistake(f"Bad TeX: {reason}", int(offset)) from None
    uncommented = re.sub(r"(\\.)|%.*", r"\1", tex).strip()
    return f'<math alttext="{escape(uncommented)}"' + html.removeprefix("<math")
