"""The options of a Python fence: YAML on leading `#|` lines, which readers do not see."""

import re
from difflib import get_close_matches
from typing import Any

import msgspec

from site_builder.problems import BuildError, Problem

from .fence import Fence

OPTION_LINES = re.compile(r"(?=#[ \xa0]?\|[ \xa0]*[\w-]+:)(?:#[ \xa0]?\|.*\n)+")
MARK = re.compile(r"^#[ \xa0]?\|[ \xa0]?", re.MULTILINE)
EXPECTED = {
    "input": 'a list of lines, as in ["7", "yes"]',
    "error": "true or false",
    "echo": "true or false",
    "caption": "text; put it in quotes",
    "step": "left out here: only a demo has steps to open on",
    # Ignoring these of Quarto's could publish or run what the author meant to hold back.
    "include": "left out; to hide the code, use echo: false",
    "output": "left out; to hide a result, end its line with ;",
    "eval": "left out; code that should not run goes in a plain ```python fence",
}


class Options(msgspec.Struct):
    lines: int = 0  # How many they take.
    input: list[str] = []
    error: bool = False
    echo: bool = True
    caption: tuple[str, int] | None = None  # Markdown, and its line.


def split_options(fence: Fence) -> tuple[Options, str]:
    """The options and the code. Other names, such as Quarto's `label`, are passed over."""
    found = OPTION_LINES.match(fence.source)
    if not found:
        return Options(), fence.source
    from site_builder.project.options import read_options  # YAML is slow to import.

    options, problems = Options(found[0].count("\n")), []
    for name, option in read_options(MARK.sub("", found[0]), fence.file, fence.line + 1).items():
        value: Any = None
        if name == "input":
            value = option.texts if option.text is None else [option.text]
        elif name == "caption" and option.text is not None:
            value = option.text, option.line
        elif name in ("error", "echo") and isinstance(option.flag, bool):
            value = option.flag
        elif name in ("include", "output", "eval") and option.flag is True:
            continue
        if value is not None:
            setattr(options, name, value)
        elif name in EXPECTED:
            problems.append(Problem(fence.file, option.line, f"{name} must be {EXPECTED[name]}."))
        elif close := get_close_matches(name.lower(), EXPECTED, n=1, cutoff=0.78):
            hint = f"Did you mean {close[0]}?"
            problems.append(Problem(fence.file, option.line, f"Unknown option {name}.", hint))
    if problems:
        raise BuildError(*problems)
    return options, fence.source[found.end() :]
