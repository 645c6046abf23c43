"""The licences of the third-party code that a site ships."""

from collections.abc import Iterable

from site_builder.python.packages import Packages
from site_builder.python.parts import BUNDLED


def notices(used: Iterable[Packages]) -> str:
    sections = [(BUNDLED / "notices.txt").read_text("utf-8")]
    for name, version, text in sorted({notice for packages in used for notice in packages.notices}):
        heading = f"{name} {version}"
        sections.append(f"{heading}\n{'=' * len(heading)}\n\n{text.strip()}\n")
    return "\n\n".join(sections)
