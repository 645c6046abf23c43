"""Any other fence: code to be shown, with the options that other tools give it."""

import re
from html import escape

from ..highlight import highlight_lines
from .fence import Fence

LANGUAGE = re.compile(r"(?:\{ *)?\.?([^\s,{}=]*+)(?!=)")
MARKED = re.compile(r"\{([0-9][0-9, -]*)\}")
NUMBERING = ("linenums", "linenos", "showLineNumbers", "numberLines")


def read(fence: Fence) -> str:
    info = " ".join(fence.words)
    found = LANGUAGE.match(info)
    language, rest = (found[1], info[found.end() :]) if found else ("", info)
    options = _options(rest) if rest else {}
    lines = highlight_lines(fence.source, language)
    marked = _ranges(options.get("hl_lines", ""))
    first = next((options[name] for name in NUMBERING if name in options), None)
    if marked or first is not None:
        start = int(number[0]) if (number := re.match("[0-9]{1,9}", first or "")) else 1
        for at, line in enumerate(lines):
            is_marked = any(at + 1 in each for each in marked)
            numbered = "" if first is None else f' data-line="{start + at}"'
            lines[at] = f'<span class="code-line{" hll" * is_marked}"{numbered}>{line}\n</span>'
        code = "".join(lines)
    else:
        code = "".join(line + "\n" for line in lines)
    title = options.get("title") or options.get("filename") or options.get("file")
    heading = f'<p class="code-title">{escape(title)}</p>' if title else ""
    named = f' class="language-{escape(language)}"' if language else ""
    listing = f'<pre tabindex="0"><code{named}>{code}</code></pre>'
    return f'<div class="code">{heading}{listing}</div>\n'


def id_in(info: str) -> str:
    """From `{.cpp #walk}` or `{.cpp id="walk"}`."""
    return _options(info[info.index("{") :]).get("id", "") if "{" in info else ""


def _options(text: str) -> dict[str, str]:
    from markdown.extensions.attr_list import get_attrs_and_remainder  # Slow to import.

    marked = MARKED.search(text)
    text = re.sub(r"""("[^"]*"|'[^']*')|[,{}]""", lambda m: m[1] or " ", MARKED.sub("", text))
    pairs, _ = get_attrs_and_remainder(text)
    options = dict(
        (value or "", "") if name == "." else (name, value or "") for name, value in pairs
    )
    return {**options, "hl_lines": marked[1]} if marked else options


def _ranges(text: str) -> list[range]:
    found = re.findall(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
    return [range(int(first), int(last or first) + 1) for first, last in found]
