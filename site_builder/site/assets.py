"""Stylesheets and scripts, named by their content so that no cache serves an old one."""

import json
import re
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lightningcss import process_stylesheet

from site_builder.browsers import FLOOR
from site_builder.project.files import Project
from site_builder.project.translation import Texts
from site_builder.python.parts import BUNDLED
from stepthrough.catalogue import TEXTS

BROWSER = Path(__file__).parents[1] / "browser"
STYLES = (
    *("colours", "page", "prose", "blocks", "code", "output", "figure", "messages", "picture"),
    *("scene", "picture-panel", "panels", "diagram", "scene-narrow", "trace", "practice"),
    *("full-screen", "index", "course", "print"),
)
SCRIPTS = ("page", "player", "editor", "search", "lost", "progress")
FONTS = ("math-common", "math-rare")


class Asset(NamedTuple):
    uri: str
    data: bytes


def hashed(stem: str, suffix: str, data: bytes) -> Asset:
    return Asset(f"{stem}-{sha256(data).hexdigest()[:10]}{suffix}", data)


def stylesheet(*names: str) -> str:
    text = "".join((BROWSER / "styles" / f"{name}.css").read_text("utf-8") for name in names)
    return re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


@lru_cache(maxsize=3)
def lowered(css: str) -> bytes:
    """Minified, and with nesting and `light-dark()` spelt out for the browsers that lack them."""
    browsers = [f"{name} >= {version}" for name, version in FLOOR.items()]
    return process_stylesheet(css, browsers_list=browsers, error_recovery=True).encode()


def with_text(script: bytes) -> bytes:
    """A script, after the entries of the catalogue that it names."""
    named = {key.decode() for key in re.findall(rb'"([a-z_.]+)"', script)} & TEXTS.keys()
    entries = json.dumps({key: TEXTS[key] for key in sorted(named)}, separators=(",", ":"))
    return f"Object.assign(self.stepthroughText??={{}},{entries});".encode() + script


@cache
def _script(name: str) -> bytes:
    return with_text((BUNDLED / f"{name}.js").read_bytes())


def translation(texts: Texts) -> Asset | None:
    """For scripts and for Python in the page. English needs none."""
    script = f"self.stepthroughTranslation={json.dumps(texts.translated, separators=(',', ':'))};"
    return hashed("assets/text", ".js", script.encode()) if texts.translated else None


@cache
def _math() -> dict[str, Asset]:
    fonts = {
        name: hashed(f"assets/{name}", ".woff2", (BUNDLED / f"{name}.woff2").read_bytes())
        for name in FONTS
    }
    css = lowered((BUNDLED / "math-font.css").read_text("utf-8") + stylesheet("math"))
    for name, font in fonts.items():
        css = css.replace(f"{name}.woff2".encode(), font.uri.rpartition("/")[2].encode())
    return fonts | {"math": hashed("assets/math", ".css", css)}


def load_assets(project: Project) -> dict[str, Asset]:
    assets = {name: hashed(f"assets/{name}", ".js", _script(name)) for name in SCRIPTS}
    assets["style"] = hashed("assets/style", ".css", lowered(stylesheet(*STYLES)))
    if "style.css" in project.theme.files:
        # At the root, so that its url()s reach the static folder by plain names.
        assets["theme"] = hashed("theme", ".css", lowered(project.theme.text("style.css")))
    icon = project.static.files.get("favicon.svg", BROWSER / "favicon.svg")
    assets["icon"] = hashed("assets/icon", ".svg", Path(icon).read_bytes())
    return assets | _math()
