"""Converts manuscripts on all cores, when there is enough work to pay for starting them."""

import os
import signal
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from site_builder.execute.outcome import Outcome
from site_builder.garbage import collect_seldom
from site_builder.markup.dialect import Dialect
from site_builder.project.manuscript import Manuscript
from site_builder.site.article import Article

if TYPE_CHECKING:
    from site_builder.markup.document import Document

# In characters of Markdown, which take about half a microsecond each.
WORKER_COST = 300_000
BATCH_COST = 30_000


class Job(Struct, frozen=True):
    manuscript: Manuscript
    key: str
    dialect: Dialect
    included: dict[str, str]  # Stamps, by path.
    name: str  # Its title, unless it has one of its own.


class Unrun(Struct, frozen=True):
    """A document that needs Python before it is an article."""

    job: Job
    document: "Document"


def convert_all(jobs: list[Job], meanwhile: Callable[[], object]) -> Iterator[Article | Unrun]:
    """In no fixed order. `meanwhile` is other work, to be done while any workers start."""
    total = sum(len(job.manuscript.body) for job in jobs)
    helpers = min((os.cpu_count() or 1) - 1, len(jobs) - 1, total // (2 * WORKER_COST), 60)
    if helpers < 1:
        yield from map(_convert, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(helpers, get_context("spawn"), _start_worker)
    try:
        batches = [(pool.submit(_convert_batch, batch), batch) for batch in _batches(jobs)]
        meanwhile()
        # The workers start at the front. This process, already warm, takes from the back.
        for future, batch in reversed(batches):
            yield from map(_convert, batch) if future.cancel() else future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _batches(jobs: list[Job]) -> Iterator[list[Job]]:
    batch, cost = [], 0
    for job in jobs:
        batch.append(job)
        cost += len(job.manuscript.body)
        if cost >= BATCH_COST or job is jobs[-1]:
            yield batch
            batch, cost = [], 0


def _convert(job: Job) -> Article | Unrun:
    # Imported late: a build with nothing to convert has no use for Markdown.
    from site_builder.markup.converter import convert
    from site_builder.site.assembly import assemble

    paper = job.manuscript
    document = convert(
        paper.body,
        source=paper.source,
        file=paper.file,
        first_line=paper.first_line,
        dialect=job.dialect,
    )
    return Unrun(job, document) if document.live else assemble(job, document, Outcome())


def _convert_batch(jobs: list[Job]) -> list[Article | Unrun]:
    return list(map(_convert, jobs))


def _start_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C.

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()
