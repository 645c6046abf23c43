"""Stylesheets and scripts, named by their content so that no cache serves an old one."""

import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from site_builder.project.files import Project
from site_builder.python.parts import BUNDLED

BROWSER = Path(__file__).parents[1] / "browser"
STYLES = (
    *("colours", "page", "prose", "code", "figure", "picture"),
    *("scene", "picture-panel", "panels", "scene-narrow", "index", "print"),
)
SCRIPTS = ("page", "player", "editor", "search", "lost")


class Asset(NamedTuple):
    uri: str
    data: bytes


def hashed(stem: str, suffix: str, data: bytes) -> Asset:
    return Asset(f"{stem}-{sha256(data).hexdigest()[:10]}{suffix}", data)


def stylesheet(*names: str) -> str:
    text = "".join((BROWSER / "styles" / f"{name}.css").read_text("utf-8") for name in names)
    return re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


def load_assets(project: Project) -> dict[str, Asset]:
    assets = {
        name: hashed(f"assets/{name}", ".js", (BUNDLED / f"{name}.js").read_bytes())
        for name in SCRIPTS
    }
    assets["style"] = hashed("assets/style", ".css", stylesheet(*STYLES).encode())
    if "style.css" in project.theme.files:
        # At the root, so that its url()s reach the static folder by plain names.
        assets["theme"] = hashed("theme", ".css", project.theme.text("style.css").encode())
    icon = project.static.files.get("favicon.svg", BROWSER / "favicon.svg")
    assets["icon"] = hashed("assets/icon", ".svg", Path(icon).read_bytes())
    return assets
