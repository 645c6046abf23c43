"""The steps of bundling, each redone only when the content of its inputs has changed."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from bundling import compiler, protocol, pyodide_parts
from bundling.deno import ROOT, bundle_scripts
from bundling.font import cut_font
from bundling.notices import notices
from bundling.pyodide_parts import MACHINE
from site_builder.python.parts import BUNDLED
from site_builder.python.toolkit import PACKAGES, digest, read_sources, source_files

BROWSER = ROOT / "site_builder" / "browser"
ENTRIES = ("lost", "page", "player", "editor", "search", "progress", "reload")
CACHE = BUNDLED / "cache"


def bundle() -> list[str]:
    """Bring site_builder/bundled/ up to date, and name the steps that were redone."""
    tools = [ROOT / "deno.json", ROOT / "deno.lock"]
    tools += [ROOT / "site_builder" / name for name in ("archive.py", "browsers.py")]
    tools += (ROOT / "site_builder" / "python").glob("*.py")
    tools += [path for path in (ROOT / "bundling").rglob("*") if path.suffix in (".py", ".ts")]
    boot = list(MACHINE.glob("*.py"))
    packages = [ROOT / "pysrc" / name for name in PACKAGES]
    sources = source_files(packages).values()
    steps: dict[str, tuple[Iterable[Path], Callable[[], dict[str, bytes]]]] = {
        "protocol": (sources, protocol.typescript),
        "scripts": ([*BROWSER.rglob("*.ts"), *BROWSER.rglob("*.json")], _bundle_entries),
        "machine": (MACHINE.glob("*.ts"), pyodide_parts.bundle_machine),
        "notices": ([ROOT / "LICENSE", *(ROOT / "bundling" / "licences").iterdir()], notices),
        "font": ([], cut_font),
        "pyodide": ([], pyodide_parts.pack_pyodide),
        "library": (boot, pyodide_parts.compile_library),
        "compiler": ([compiler.REQUIREMENTS], compiler.pack_compiler),
        "toolkit": (
            [*boot, compiler.REQUIREMENTS, *sources],
            lambda: pyodide_parts.compile_toolkit(read_sources(packages)),
        ),
    }
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        redone = [
            name
            for name, (inputs, make) in steps.items()
            if _refresh(name, [*tools, *inputs], make)
        ]
        current = {BUNDLED / file for name in steps for file in _stamp(name)[1]}
        for path in [*BUNDLED.glob("*.*"), *BUNDLED.glob("python/*")]:
            if path not in current:
                path.unlink()
    return redone


def _bundle_entries() -> dict[str, bytes]:
    return bundle_scripts(BROWSER / f"{name}.ts" for name in ENTRIES)


def _refresh(name: str, inputs: list[Path], make: Callable[[], dict[str, bytes]]) -> bool:
    key = digest({path.relative_to(ROOT).as_posix(): path.read_bytes() for path in inputs})
    old_key, old_files = _stamp(name)
    if key == old_key and all((BUNDLED / file).exists() for file in old_files):
        return False
    (CACHE / f"{name}.stamp").unlink(missing_ok=True)  # so that an interrupted step is redone
    files = make()
    for file, data in files.items():
        _write(BUNDLED / file, data)
    _write(CACHE / f"{name}.stamp", json.dumps([key, list(files)]).encode())
    return True


def _stamp(name: str) -> tuple[str, list[str]]:
    """The digest of a step's inputs when it last ran, and the files that it wrote."""
    stamp = CACHE / f"{name}.stamp"
    key, files = json.loads(stamp.read_bytes()) if stamp.exists() else ("", [])
    return key, files


def _write(path: Path, data: bytes) -> None:
    """Replace a file in one move, since a build may be reading it."""
    path.parent.mkdir(exist_ok=True)
    draft = CACHE / "draft"
    draft.write_bytes(data)
    draft.replace(path)
