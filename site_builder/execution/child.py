"""The process in which one article's Python runs. It reads a job and writes a result per line.

It is started by path with no site-packages, so the article can import only what the browser can.
"""

import faulthandler
import importlib
import json
import os
import random
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO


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

    opened: list[str] = []
    made: set[str] = set()  # The browser will make these for itself.

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if arguments[2] & (os.O_TRUNC | os.O_EXCL):
                made.add(path)
            elif path not in made:
                opened.append(path)

    def attempt(name: str, work: Callable[[], Any]) -> bool:
        results.write(json.dumps({"begun": name}) + "\n")
        results.flush()
        # Unlike a signal or a thread, this also interrupts loops inside C, on every system.
        faulthandler.dump_traceback_later(job["seconds"], exit=True, file=stuck)
        outcome: dict[str, Any] = {"name": name}
        try:
            outcome["result"] = work()
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            errors = error.exceptions if isinstance(error, ExceptionGroup) else [error]
            outcome["failures"] = list(map(describe, errors))
        results.write(json.dumps({**outcome, "opened": opened}) + "\n")
        opened.clear()
        return "result" in outcome

    def cell(task: dict[str, Any]) -> dict[str, str]:
        printed: list[str] = []
        shown = run_cell(task["source"], task["index"], shared, printed.append)
        return {**shown, "printed": "".join(printed)}

    def value(task: dict[str, Any]) -> str:
        state = random.getstate()  # The browser runs the cells without the values between them.
        try:
            return evaluate(task["source"], {"result_of": figures.result_of, **shared})
        finally:
            random.setstate(state)

    article: dict[str, Any] = {}
    figures = Figures()
    sys.addaudithook(audit)
    with entered(job["folder"]), printing_to(partial(print, end="", file=sys.stdout, flush=True)):
        if attempt("", lambda: article.update(load_names(job["folder"], job["module"]))):
            for task in job["demos"]:
                attempt(task["marker"], partial(bake_demo, task, article, figures))
            shared = fresh_names(article)
            for task in job["code"]:
                attempt(task["marker"], partial(cell if "index" in task else value, task))


if __name__ == "__main__":
    with open("job.json") as job, open("results", "w") as results, open("stuck", "w") as stuck:
        run(json.load(job), results, stuck)
    sys.stdout.flush()
    os._exit(0)  # Do not wait for threads that the article started.
