"""Asks the author's package index, through pip so that their configuration applies."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder.python.packages.errors import PackageError
from site_builder.python.packages.target import MARKERS, PLATFORM

PYTHON = f"--python-version={MARKERS['python_version']}"
# pip would run a source package's setup code, and it judges dependencies by this machine's markers.
ONE_WHEEL = ("--only-binary=:all:", "--no-deps", "--ignore-requires-python", PYTHON)
PURE = ("--platform=any", "--abi=none", "--implementation=py")
FOR_BROWSER = (f"--platform={PLATFORM}", "--implementation=cp")


def list_versions(name: str) -> list[str]:
    """The releases, newest first: those with a wheel for the browser, or with source."""
    tags = *FOR_BROWSER, PYTHON, "--ignore-requires-python"
    found = re.search(r"Available versions: (.+)", _pip("index", "versions", "--pre", *tags, name))
    return found[1].strip().split(", ") if found else []


def download(name: str, version: str, *, pure: bool) -> bytes | None:
    """The release's best wheel for the browser, if it has one."""
    with TemporaryDirectory() as folder:
        tags = PURE if pure else FOR_BROWSER
        _pip("download", *ONE_WHEEL, *tags, "--dest", folder, f"{name}=={version}")
        return next((path.read_bytes() for path in Path(folder).glob("*.whl")), None)


def _pip(*arguments: str) -> str:
    """pip's log. Finding nothing is no failure here."""
    # -P keeps a pip.py in the current folder from running. Only the debug log, which a
    # configured `quiet` must not outweigh, tells an unreachable index from an unknown name.
    options = ("-vvvvv", "--no-input", "--no-color", "--retries=1", "--disable-pip-version-check")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "pip", *arguments, *options],
        capture_output=True,
        text=True,
        errors="replace",
    )
    log = done.stdout + done.stderr
    if done.returncode == 0:
        return log
    # The log itself is never shown, since addresses may hold credentials.
    if "No matching distribution" not in log or re.search(r"not fetch URL \S+: (?!404)", log):
        raise PackageError(
            f"Could not get {arguments[-1]} from the package index.",
            "The first build with a package needs the network. To see what is wrong, run: "
            f'pip download --no-deps --only-binary :all: "{arguments[-1]}"',
        )
    return ""
