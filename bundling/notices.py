"""The notices that a site must carry for the code of others that it ships."""

import json
from pathlib import Path

from bundling.deno import ROOT, npm_packages

# Pyodide's package has no licence file, for itself or for what its WebAssembly links.
LICENCES = ROOT / "bundling" / "licences"
NOT_BUNDLED = ("axe-core", "esbuild", "pyodide")

INTRODUCTION = """\
Notices

This site includes the software and the font below. Pyodide's files are compressed, and its Python
modules are compiled to bytecode; asyncio and pydoc each gain one import, and the rest is unchanged.
The font is cut into two files.
"""


def notices() -> dict[str, bytes]:
    sections = [INTRODUCTION, _section("Stepthrough", ROOT / "LICENSE")]
    for path in sorted(LICENCES.iterdir(), key=lambda path: path.name.lower()):
        version = _imports().get(path.stem.lower(), "").partition("@")[2]
        sections.append(_section(f"{path.stem} {version}".strip(), path))
    for key in sorted(_bundled_packages()):
        folder = Path(npm_packages()[key]["localPath"])
        sections.append(_section(key, min(folder.glob("[Ll][Ii][Cc][Ee][Nn]*"))))
    return {"notices.txt": "\n".join(sections).encode()}


def _imports() -> dict[str, str]:
    imports: dict[str, str] = json.loads((ROOT / "deno.json").read_bytes())["imports"]
    return imports


def _bundled_packages() -> set[str]:
    imports = _imports()
    pending = [pin.removeprefix("npm:") for name, pin in imports.items() if name not in NOT_BUNDLED]
    found = set()
    while pending:
        if (key := pending.pop()) not in found:
            found.add(key)
            pending += npm_packages()[key]["dependencies"]
    return found


def _section(title: str, licence: Path) -> str:
    rule = "=" * 80
    return f"{rule}\n{title}\n{rule}\n\n{licence.read_text(encoding='utf-8').strip()}\n"
