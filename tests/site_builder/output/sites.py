"""Small sites for the output's tests. Run as a module, builds one and fails as told."""

import errno
import os
import sys
from pathlib import Path

from site_builder.output import Output
from site_builder.problems import BuildError


def build(project, files, out="build"):
    with Output(project / out, project) as output:
        for uri, data in files.items():
            output.add(uri, data)
        return output.commit()


def tree(folder):
    """Every file's bytes; None for a folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def edition(name):
    """A site whose pages list the files that they need."""
    return {
        "index.html": f"assets/{name}.js {name}/page.html".encode(),
        f"{name}/page.html": f"assets/{name}.js".encode(),
        f"assets/{name}.js": name.encode(),
    }


def works(out):
    def complete(page):
        needs = (out / page).read_text().split()
        return bool(needs) and all(
            (out / uri).is_file() and (uri.endswith(".js") or complete(uri)) for uri in needs
        )

    return complete("index.html")


def _fail_at(step, how, project):
    """Die, or find the disk full, just before the given change to the project's files."""
    remaining = step

    def watch(event, arguments):
        nonlocal remaining
        changes = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
        writes = event == "open" and "w" in (arguments[1] or "")
        if (changes or writes) and str(arguments[0]).startswith(project):
            remaining -= 1
            if remaining == -1 and how == "kill":
                os.kill(os.getpid(), 9)
            if remaining == -1 and (writes or event in ("os.rename", "os.mkdir")):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sys.addaudithook(watch)
    return lambda: remaining < 0


if __name__ == "__main__":
    project, name, how, step = sys.argv[1:]
    reached = _fail_at(int(step), how, project)
    try:
        build(Path(project), edition(name))
    except BuildError as error:
        sys.exit(error.problems[0].message)
    print("interrupted" if reached() else "finished")
