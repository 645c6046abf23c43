"""Compiles articles on all cores, when there is enough work to pay for starting them."""

import os
import signal
from collections.abc import Iterator

from site_builder.article import Article, Job
from site_builder.project import Project

# Rough costs in characters of Markdown, which take about half a microsecond each.
PYTHON_COST = 200_000
WORKER_COST = 300_000
BATCH_COST = 30_000

_project: Project  # In a worker.


def compile_all(project: Project, jobs: list[Job]) -> Iterator[Article]:
    """The compiled articles, in no fixed order."""
    total = sum(map(_cost, jobs))
    helpers = min((os.cpu_count() or 1) - 1, len(jobs) - 1, total // (2 * WORKER_COST), 60)
    if helpers < 1:
        yield from _compile(jobs, project)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(helpers, get_context("spawn"), _adopt, (project,))
    try:
        batches = [(pool.submit(_compile_in_worker, batch), batch) for batch in _batches(jobs)]
        # The workers start at the front. This process, already warm, takes from the back.
        for future, batch in reversed(batches):
            yield from _compile(batch, project) if future.cancel() else future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _cost(job: Job) -> int:
    has_python = any(sign in job.body for sign in ("`demo ", "python live", "`{python}"))
    return len(job.body) + PYTHON_COST * has_python


def _batches(jobs: list[Job]) -> Iterator[list[Job]]:
    batch, cost = [], 0
    for job in jobs:
        batch.append(job)
        cost += _cost(job)
        if cost >= BATCH_COST or job is jobs[-1]:
            yield batch
            batch, cost = [], 0


def _compile(jobs: list[Job], project: Project) -> Iterator[Article]:
    for job in jobs:
        # Imported late: a build with nothing to convert has no use for Markdown.
        from site_builder.compile import compile_article

        yield compile_article(project, job)


def _adopt(project: Project) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    global _project
    _project = project
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C.

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()


def _compile_in_worker(jobs: list[Job]) -> list[Article]:
    return list(_compile(jobs, _project))
