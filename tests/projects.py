"""Projects on disk, and the real command to run in them."""

import base64
import os
import re
import shutil
import subprocess
import sys
import zlib
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "site_builder"]


def environment(also_on_path="", **changes):
    path = os.pathsep.join(filter(None, map(str, [also_on_path, ROOT, ROOT / "pysrc"])))
    return {**os.environ, "PYTHONPATH": path, "PYTHONUNBUFFERED": "1", **changes}


def snapshot(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def everything_in(folder):
    """All published bytes, with the Python parts unpacked."""
    files = snapshot(folder)
    parts = [data.split(b'"')[-2] for name, data in files.items() if "python/content-" in name]
    return b"".join([*files.values(), *(zlib.decompress(base64.b64decode(p)) for p in parts)])


def cells(*sources):
    """Markdown for a live cell of each source."""
    return "".join(f"```python live\n{dedent(source).strip()}\n```\n" for source in sources)


class Project:
    def __init__(self, root):
        self.root, self.content, self.out = root, root / "content", root / "build"
        root.mkdir(parents=True, exist_ok=True)

    @classmethod
    def copy_of(cls, source, root):
        shutil.copytree(source / "content", root / "content")
        return cls(root)

    def write(self, files):
        """Names are relative to content/. Text is dedented; bytes are written as they are."""
        for name, data in files.items():
            path = Path(os.path.normpath(self.content / name))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                data if isinstance(data, bytes) else dedent(data).lstrip("\n").encode()
            )
        return self

    def run(self, *arguments, **env):
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.root, env=environment(**env), capture_output=True, encoding="utf-8"
        )

    def build(self, *arguments, **env):
        done = self.run("build", *arguments, **env)
        assert done.returncode == 0, done.stderr
        self.summary = done.stdout
        return self

    def refusal(self, *arguments):
        done = self.run(*(arguments or ["build"]))
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stderr
        return re.sub(r"(?m)^[\d,]+ of .*\.\.\.\n", "", done.stderr)  # A slow build shows progress.

    def page(self, name):
        return (self.out / name).read_text("utf-8")

    def url(self, name):
        return (self.out / name).as_uri()

    @contextmanager
    def serving(self):
        """The preview's address, and its process."""
        command = [*COMMAND, "serve", "--port", "0"]
        with subprocess.Popen(
            command, cwd=self.root, env=environment(), stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            try:
                line = next(line for line in process.stdout if line.startswith("Serving"))
                yield re.search(r"http\S+", line)[0], process
            finally:
                process.terminate()
