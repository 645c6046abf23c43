"""The GitHub Pages workflow for an author's site, pinned to where this copy came from."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

FILL_IN = (
    "This copy of Stepthrough did not come from a git URL that GitHub can reach. "
    "Before you publish, set STEPTHROUGH_SOURCE in the deploy workflow to "
    "git+https://HOST/OWNER/REPOSITORY@COMMIT."
)
UNPUSHED = (
    "The deploy workflow installs Stepthrough's commit {commit}, which {url} does not seem to "
    "have. Push it, or change STEPTHROUGH_SOURCE in the workflow."
)

# Narrow on purpose: the result goes into YAML, where GitHub would expand ${{ }}.
PUBLIC_URL = re.compile(r"https?://([a-z0-9-]+\.)+[a-z][a-z0-9-]*(:\d+)?(/[\w.~%+-]+)+", re.ASCII)
SCP_STYLE = re.compile(r"(?:[^@/]+@)?([^:/]+):(?!//)/?(.+)")


class Origin(NamedTuple):
    url: str
    commit: str
    pushed: bool = True
    subdirectory: str = ""


def deploy_workflow() -> tuple[str, str]:
    """The workflow's YAML, and a note on what the author still has to do, or ""."""
    template = Path(__file__).with_suffix(".yml").read_text(encoding="utf-8")
    origin = _origin()
    if origin is None:
        return template, FILL_IN
    source = f"git+{origin.url}@{quote(origin.commit)}"
    if origin.subdirectory:
        source += f"#subdirectory={quote(origin.subdirectory)}"
    workflow = template.replace('STEPTHROUGH_SOURCE: ""', f'STEPTHROUGH_SOURCE: "{source}"')
    return workflow, "" if origin.pushed else UNPUSHED.format(commit=origin.commit, url=origin.url)


def _origin() -> Origin | None:
    try:
        installed = metadata.distribution("stepthrough")
    except metadata.PackageNotFoundError:
        return None
    record = json.loads(installed.read_text("direct_url.json") or "{}")
    url, vcs = record.get("url", ""), record.get("vcs_info", {})
    commit = vcs.get("commit_id", "HEAD")
    origin = None
    if url.startswith("file:"):
        origin = _origin_of_clone(Path(url2pathname(urlsplit(url).path)), commit)
    elif vcs.get("vcs") == "git" and (public := _public_url(url)):
        origin = Origin(public, commit)
    return origin and origin._replace(subdirectory=record.get("subdirectory", ""))


def _origin_of_clone(folder: Path, revision: str) -> Origin | None:
    def git(*arguments: str) -> str:
        # Naming .git keeps Git from answering for some other repository around the folder.
        command = ["git", f"--git-dir={folder / '.git'}", *arguments]
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, encoding="utf-8").strip()

    try:
        commit = git("rev-parse", "--verify", f"{revision}^{{commit}}")
        origins = [
            Origin(url, commit, bool(git("branch", "-r", "--contains", commit, f"{name}/*")))
            for name in sorted(git("remote").split(), key=lambda name: name != "origin")
            if (url := _public_url(git("remote", "get-url", name)))
        ]
    except (OSError, subprocess.CalledProcessError):
        return None
    return max(origins, key=lambda origin: origin.pushed, default=None)


def _public_url(address: str) -> str:
    """How to clone `address` without credentials or keys; "" if it is not on the network."""
    if scp := SCP_STYLE.fullmatch(address):
        address = f"ssh://{scp[1]}/{scp[2]}"
    parts = urlsplit(address)
    if parts.scheme in ("http", "https"):
        url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{parts.path.rstrip('/')}"
    elif parts.scheme in ("ssh", "git"):
        url = f"https://{parts.hostname}{parts.path.rstrip('/')}"
    else:
        return ""
    return url if PUBLIC_URL.fullmatch(url) else ""
