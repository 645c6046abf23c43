"""Pygments' Python lexer with a short cut, since it is most of the cost of a page.

The stock lexer tries some fifty rules before it finds that a name or a comma is plain.
"""

import builtins
import keyword

from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.regexopt import regex_opt
from pygments.token import Operator, Text

_COLOURED = regex_opt(
    [*keyword.kwlist, *vars(builtins), "self", "cls", "match", "case", "lazy"], suffix=r"\b"
)
_PLAIN_NAME = rf"(?!{_COLOURED})[a-z][A-Za-z0-9_]*+(?![\"']|[^\x00-\x7f])"


class QuickPythonLexer(PythonLexer):
    tokens = {  # noqa: RUF012
        "root": [
            (rf"(?:\n? *+(?:[][(){{}},;]|:(?!=)|{_PLAIN_NAME}))++ *+", Text),
            (r"[-+*/%=<>]++|\.(?![0-9])", Operator),
            (r" ++(?=[a-z])(?![rub]{1,2}[\"']|match|case)", Text),
            inherit,
        ]
    }
