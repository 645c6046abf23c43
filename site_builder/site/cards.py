"""Social cards: an article's picture as the PNG that link previews need."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from site_builder.atomic import replacing
from site_builder.project.files import digest
from site_builder.site.assets import stylesheet

WIDTH, HEIGHT, MARGIN = 1200, 630, 40


@cache
def _light_styles() -> tuple[str, str]:
    """The paper colour and the pictures' rules, with the variables that resvg cannot read."""
    colours = dict(re.findall(r"(--[\w-]+): light-dark\((#\w+),", stylesheet("colours")))
    rules = re.sub(
        r"var\((--[\w-]+)\)", lambda used: colours.get(used[1], ""), stylesheet("picture")
    )
    return colours["--paper"], rules


def card_uri(poster: str) -> str:
    return f"assets/cards/{digest(poster, _light_styles())[:12]}.png"


def card(poster: str, cache_folder: Path) -> bytes:
    cached = cache_folder / card_uri(poster)
    with suppress(FileNotFoundError):
        return cached.read_bytes()
    import resvg_py

    paper, rules = _light_styles()
    box = f'x="{MARGIN}" y="{MARGIN}" width="{WIDTH - 2 * MARGIN}" height="{HEIGHT - 2 * MARGIN}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
        f"<style>{rules}</style>{poster.replace('<svg', f'<svg {box}', 1)}</svg>"
    )
    # Posters have no text, so the machine's fonts cannot change the bytes.
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, background=paper, skip_system_fonts=True))
    with replacing(cached) as stream:
        stream.write(png)
    return png
