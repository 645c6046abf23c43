"""TeX to MathML."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING

from .document import without_controls

if TYPE_CHECKING:
    from math_core import LatexToMathML


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def mathml(tex: str, *, display: bool) -> str:
    """Keeps the source as `alttext`, for search. Raises ValueError on bad TeX."""
    from math_core import LatexError

    try:
        html = _converter().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ValueError(str(error)) from None
    return f'<math alttext="{escape(tex.strip())}"' + without_controls(html.removeprefix("<math"))
