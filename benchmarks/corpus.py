"""Generated sites of 8 kB pages, laid out for Stepthrough, MkDocs and Hugo at once."""

import argparse
import ast
import difflib
import inspect
import random
import re
import tarfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from textwrap import dedent

PAGE_BYTES = 8_000

MKDOCS = """
site_name: Bench
docs_dir: content
nav: [page-0.md]
theme: {name: mkdocs, highlightjs: false}
markdown_extensions: [codehilite]
"""
HUGO = """
title = "Bench"
uglyURLs = true
disableKinds = ["taxonomy", "term", "rss", "sitemap"]
"""
HUGO_PAGE = "<!doctype html><title>{{ .Title }}</title>{{ .TableOfContents }}{{ .Content }}"


@cache
def material() -> tuple[list[str], list[str]]:
    """Words and functions from the running Python's library, so that no fence is tuned for."""
    sources = [inspect.getsource(module) for module in (argparse, difflib, tarfile)]
    functions = []
    for source in sources:
        lines = source.splitlines()
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef):
                code = dedent("\n".join(lines[node.lineno - 1 : node.end_lineno]))
                functions += [code] if 300 < len(code) < 900 else []
    return re.findall(r"\b[a-z]{2,9}\b", sources[1]), functions


def page(number: int, count: int) -> str:
    rng, (words, functions) = random.Random(number), material()

    def phrase(length: int) -> str:
        return " ".join(rng.choices(words, k=length))

    def paragraph() -> str:
        link = f"[{phrase(2)}](page-{rng.randrange(count)}.md)"
        opening = f"{phrase(20)} *{phrase(2)}* {phrase(15)}"
        return f"{opening}, `{phrase(1)}` {phrase(20)} {link} {phrase(9)}."

    blocks = [f"# Page {number}"]
    for _ in range(3):
        blocks += [f"## {phrase(3)}", paragraph(), f"```python\n{rng.choice(functions)}\n```"]
    blocks.append("\n".join(f"- **{phrase(2)}** {phrase(8)}" for _ in range(5)))
    table = [f"| {phrase(2)} | {phrase(3)} | {row} |" for row in range(5)]
    blocks.append("\n".join([table[0], "|---|---|---|", *table[1:]]))
    while sum(map(len, blocks)) < PAGE_BYTES - 200:
        blocks.append(paragraph())
    return "\n\n".join(blocks) + "\n"


def page_with_cells(number: int, count: int) -> str:
    cells = [
        f"values = [(n * {number + 7}) % 31 for n in range(20)]\nprint(values)",
        "def median(items):\n    return sorted(items)[len(items) // 2]\n\nmedian(values)",
        "from collections import Counter\nprint(Counter(n % 3 for n in values))",
    ]
    return re.sub(
        r"(?s)```python\n.*?\n```",
        lambda _: f"```python live\n{cells.pop(0)}\n```",
        page(number, count),
    )


def write_site(root: Path, count: int, make: Callable[[int, int], str] = page) -> Path:
    files = {f"content/page-{number}.md": make(number, count) for number in range(count)}
    files |= {"mkdocs.yml": MKDOCS, "hugo.toml": HUGO}
    files |= {"layouts/single.html": HUGO_PAGE, "layouts/list.html": HUGO_PAGE}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root
