"""Problems as the author reads them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from site_builder.problems import Problem
from site_builder.urls import natural

MAX_SHOWN_LINE = 160


def report(problems: Iterable[Problem], root: Path) -> str:
    @cache
    def lines_of(file: str) -> list[str]:
        return (root / file).read_text("utf-8-sig", errors="replace").split("\n")

    blocks = []
    for problem in sorted(set(problems), key=lambda each: (natural(each.file), each)):
        place = f"{problem.file}:{problem.line}" if problem.line else problem.file
        block = [f"{place}: {problem.message}"]
        if problem.line:
            with suppress(OSError, IndexError):
                line = lines_of(problem.file)[problem.line - 1].rstrip()[:MAX_SHOWN_LINE]
                block.append(f"{problem.line:>6} | {line}")
        block += [f"    {hint}" for hint in problem.hint.splitlines()]
        blocks.append("\n".join(block))
    return "\n\n".join([*blocks, counted(len(blocks), "problem") + "."])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
