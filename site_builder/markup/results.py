"""What Python printed and showed, as HTML for a page."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from stepthrough.kernel.protocol import Output

if TYPE_CHECKING:
    import nh3

ALLOWED = Path(__file__).parents[1] / "browser" / "player" / "allowed.json"
RICH = '<div class="rich">'


def output_html(outputs: Iterable[Output]) -> str:
    """As `browser/cells/output.ts` puts it together."""
    parts: list[str] = []
    for is_block, run in groupby(outputs, lambda output: output["kind"] == "block"):
        pieces = [output["markup"] for output in run]
        if is_block:
            parts += map(cleaned, pieces)
        elif text := "".join(pieces):
            parts.append(f"<pre>\n{text}</pre>" if text[0] == "\n" else f"<pre>{text}</pre>")
    return "".join(parts)


def cleaned(markup: str) -> str:
    """An object's own HTML may hold anything, so it must pass the list that the player applies."""
    return _cleaner().clean(markup) if RICH in markup else markup


@cache
def _cleaner() -> "nh3.Cleaner":
    import nh3

    allowed = json.loads(ALLOWED.read_bytes())
    checks = {name: rule for names, rule in allowed["checked"].items() for name in names.split()}

    def checked(tag: str, name: str, value: str) -> str | None:
        return value if re.fullmatch(checks.get(name, "(?s).*"), value) else None

    return nh3.Cleaner(
        tags={*allowed["html"].split(), *allowed["svg"].split()},
        clean_content_tags=set(allowed["dropped"].split()),
        attributes={"*": {*allowed["attributes"].split(), *checks}},
        attribute_filter=checked,
        url_schemes={"data"},
        link_rel=None,
    )
