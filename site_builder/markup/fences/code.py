"""Any other fence: code to be shown."""

from html import escape

from ..highlight import highlight_lines
from .fence import Fence


def read(fence: Fence) -> str:
    language = fence.words[0] if fence.words else ""
    code = "".join(line + "\n" for line in highlight_lines(fence.source, language))
    named = f' class="language-{escape(language)}"' if language else ""
    return f'<div class="code"><pre tabindex="0"><code{named}>{code}</code></pre></div>\n'
