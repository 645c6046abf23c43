"""Runs Deno, which fetches the npm packages and bundles TypeScript."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from site_builder.browsers import FLOOR
from site_builder.python.host import deno_program

ROOT = Path(__file__).parent.parent
GUEST = ROOT / "bundling" / "guest"


class DenoError(Exception):
    """Deno failed; the message is its own."""


def run(command: str, *arguments: str | Path) -> str:
    # The system's certificates as well as Deno's own, as a company's proxy requires.
    settings = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        [deno_program(), command, "--frozen-lockfile", *arguments],
        cwd=ROOT,
        env=settings | dict(os.environ),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise DenoError(f"deno {command} failed:\n{done.stderr}")
    return done.stdout


@cache
def npm_packages() -> dict[str, Any]:
    """Deno's record of every locked package, by `name@version`."""
    run("install")
    packages: dict[str, Any] = json.loads(run("info", "--json", "pyodide"))["npmPackages"]
    return packages


def npm_folder(name: str) -> Path:
    """Where the pinned version of an npm package is unpacked; it is fetched if need be."""
    folders = {package["name"]: package.get("localPath") for package in npm_packages().values()}
    return Path(folders[name])


def bundle_scripts(entries: Iterable[Path]) -> dict[str, bytes]:
    """Each entry as one minified script for the oldest browsers, by name. They share a folder."""
    with tempfile.TemporaryDirectory() as folder:
        options = ("--platform=browser", "--format=iife", "--minify", f"--outdir={folder}")
        run("bundle", *options, *entries)
        target = f"--target={','.join(name + version for name, version in FLOOR.items())}"
        lowering = (target, "--minify", "--allow-overwrite", f"--outdir={folder}")
        run("run", "--allow-all", "esbuild", *lowering, *Path(folder).iterdir())
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def zstd(data: bytes, level: int = 19) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        plain, packed = Path(name, "plain"), Path(name, "packed")
        plain.write_bytes(data)
        script = ROOT / "bundling" / "zstd.ts"
        run("run", "--allow-read", "--allow-write", script, plain, packed, str(level))
        return packed.read_bytes()


def bundle_program(entry: Path) -> bytes:
    """A module for Deno itself."""
    return run("bundle", "--quiet", "--minify", entry).encode()
