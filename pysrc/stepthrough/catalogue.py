"""All text for readers: that of the templates, the scripts and the toolkit.

It is in `catalogue.json`. Messages that only an author can cause stay beside their code.
"""

import json
import os
from collections.abc import Sequence

with open(os.path.join(os.path.dirname(__file__), "catalogue.json"), encoding="utf-8") as _file:
    TEXTS: dict[str, str] = json.load(_file)

MAX_LISTED = 4


def say(key: str, /, **values: object) -> str:
    return TEXTS[key].format_map(values)


def counted(key: str, count: int) -> str:
    return say(f"{key}.{'one' if count == 1 else 'other'}", count=f"{count:,}")


def listed(items: Sequence[str]) -> str:
    if len(items) > MAX_LISTED:
        shown = MAX_LISTED - 1
        items = [*items[:shown], say("list.more", count=len(items) - shown)]
    if len(items) == 1:
        return items[0]
    return say("list.and", others=", ".join(items[:-1]), last=items[-1])
