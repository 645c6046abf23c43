"""Asks the author's package index, through pip so that their configuration applies."""

import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder.atomic import replacing
from site_builder.python.packages.errors import PackageError, describe
from site_builder.python.packages.lockfile import LOCK_NAME
from site_builder.python.packages.target import MARKERS
from site_builder.python.packages.wheel import Wheel

# pip would run a source package's setup code, and it judges dependencies by this machine's markers.
ONE_PURE_WHEEL = (
    *("--only-binary=:all:", "--no-deps", "--ignore-requires-python"),
    *("--platform=any", "--abi=none", "--implementation=py"),
    f"--python-version={MARKERS['python_version']}",
)


def list_versions(chain: tuple[str, ...]) -> list[str]:
    """The releases, newest first, of the last package in `chain`."""
    found = re.search(r"Available versions: (.+)", _pip("index", "versions", "--pre", chain[-1]))
    if not found:
        message = f"The package index has no {describe(chain)} for this Python."
        raise PackageError(message, "Check the spelling: use the name that `pip install` takes.")
    return found[1].strip().split(", ")


def fetch_wheel(name: str, version: str, expected: str | None, cache: Path) -> Wheel | None:
    """The release's pure-Python wheel, if it has one. `expected` is its locked hash."""
    if expected and (cached := cache / f"{expected}.whl").is_file():
        wheel = Wheel(name, version, cached.read_bytes())
        if wheel.sha256 == expected:
            return wheel
    with TemporaryDirectory() as folder:
        _pip("download", *ONE_PURE_WHEEL, "--dest", folder, f"{name}=={version}")
        data = next((path.read_bytes() for path in Path(folder).glob("*.whl")), None)
    if data is None:
        return None
    digest = sha256(data).hexdigest()
    if expected not in (None, digest):
        raise PackageError(
            f"{name} {version} from the package index does not match its hash in {LOCK_NAME}.",
            f"If you trust the new file, delete the entries for {name} from {LOCK_NAME}.",
        )
    with replacing(cache / f"{digest}.whl") as stream:
        stream.write(data)
    return Wheel(name, version, data)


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
