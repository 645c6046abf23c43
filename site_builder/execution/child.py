"""The process in which one article's Python runs. It reads a job and writes a result per line.

It is started by path with no site-packages, so the article can import only what the browser can.
"""

import faulthandler
import importlib
import json
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TextIO


class FileWatch:
    """Notes which files the article reads, and whether it looks through a folder."""

    def __init__(self) -> None:
        self.opened: list[str] = []
        self.listed = False
        self._made: set[str] = set()  # The browser will make these for itself.
        sys.addaudithook(self._audit)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL):
                self._made.add(path)
            elif path not in self._made:
                self.opened.append(path)
        elif event in ("os.listdir", "os.scandir"):
            self.listed |= "importlib" not in sys._getframe(1).f_code.co_filename


def anonymous(result: Any, job: dict[str, Any]) -> Any:
    """A result without this machine's paths and memory addresses, which a page must not show."""
    text = json.dumps(result)
    libraries = [*job["packages"], job["toolkit"], os.path.dirname(os.__file__)]
    places = {job["content"]: "/content", **dict.fromkeys(libraries, "/lib")}
    for path in sorted(places, key=len, reverse=True):
        text = text.replace(json.dumps(path)[1:-1], places[path])
    return json.loads(re.sub(" at 0x[0-9a-fA-F]{8,}>", " at 0x…>", text))


def run(job: dict[str, Any], results: TextIO, stuck: TextIO) -> None:
    # Import ours from wherever it is installed, without exposing its neighbours.
    sys.path.append(job["toolkit"])
    for package in ("graphsearch", "stepthrough"):
        importlib.import_module(package)
    sys.path.pop()
    sys.path += job["packages"]

    from stepthrough.running.article import entered, load_names
    from stepthrough.running.baking import Figures, bake_demo
    from stepthrough.running.cells import evaluate, fresh_names, run_cell
    from stepthrough.running.failures import describe
    from stepthrough.running.printing import printing_to

    def attempt(name: str, work: Callable[[], Any]) -> bool:
        results.write(json.dumps({"begun": name}) + "\n")
        results.flush()
        # Unlike a signal or a thread, this also interrupts loops inside C, on every system.
        faulthandler.dump_traceback_later(job["seconds"], exit=True, file=stuck)
        outcome: dict[str, Any] = {"name": name}
        try:
            outcome["result"] = anonymous(work(), job)
        except BaseException as error:
            errors = error.exceptions if isinstance(error, ExceptionGroup) else [error]
            outcome["failures"] = list(map(describe, errors))
        results.write(
            json.dumps({**outcome, "opened": watch.opened, "listed": watch.listed}) + "\n"
        )
        watch.opened.clear()
        return "result" in outcome

    def cell(index: int, names: dict[str, Any]) -> dict[str, str]:
        printed: list[str] = []
        shown = run_cell(job["cells"][index]["source"], index, names, printed.append)
        return {**shown, "printed": "".join(printed)}

    def value(task: dict[str, Any], names: dict[str, Any]) -> str:
        while unrun and unrun[0] < task["cells_above"]:
            with suppress(BaseException):  # A failure has been reported already.
                cell(unrun.pop(0), names)
        return evaluate(task["source"], {"result_of": figures.result_of, **names})

    watch, figures = FileWatch(), Figures()
    load = partial(load_names, job["folder"], job["module"])
    article: dict[str, Any] = {}
    with entered(job["folder"]), printing_to(partial(print, end="", file=sys.stdout, flush=True)):
        if not attempt("", lambda: article.update(load())):
            return
        for task in job["demos"]:
            attempt(task["marker"], partial(bake_demo, task, article, load, figures))
        # First the cells alone, as the browser runs them; then again, with the values between.
        names = fresh_names(load()) if job["cells"] else {}
        for index, task in enumerate(job["cells"]):
            attempt(task["marker"], partial(cell, index, names))
        names, unrun = fresh_names(article), list(range(len(job["cells"])))
        for task in job["values"]:
            attempt(task["marker"], partial(value, task, names))


if __name__ == "__main__":
    with open("job.json") as job, open("results", "w") as results, open("stuck", "w") as stuck:
        run(json.load(job), results, stuck)
    sys.stdout.flush()
    os._exit(0)  # Do not wait for threads that the article started.
