"""A Jupyter notebook, as the Markdown that says the same."""

import ast
import base64
import json
import re
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from site_builder.problems import BuildError, Problem

MAX_BYTES = 100_000_000  # Stored outputs count, though they are not used.
HARMLESS = re.compile(
    r"(?m)^([ \t]*)(?:%(?:matplotlib|config|autoreload|precision|(?:re)?load_ext +autoreload)\b.*"
    r"|%%time\b.*|%time +)"
)
MAGIC = re.compile(r"[ \t]*(?:\w+ *= *)?(%%?[A-Za-z]\w*|![A-Za-z./]\S*)|\??[\w.]+\?+$")
# A notebook has nowhere to list its packages, so the usual ones are known by their imports.
PACKAGES = {
    **{name: name for name in ("numpy", "matplotlib", "pandas", "scipy", "sympy", "networkx")},
    "sklearn": "scikit-learn",
    "PIL": "pillow",
}
IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from) +(\w+)")
OPTIONS_BY_TAG = {
    "raises-exception": "error: true",
    **dict.fromkeys(("remove-input", "hide-input"), "echo: false"),
}


class CellLines(Struct, frozen=True, array_like=True):
    """Where a cell begins in the Markdown, and where its own source does, after any fence."""

    start: int
    source: int


class Notebook(Struct):
    text: str = ""
    cell_lines: list[CellLines] = []
    attachments: dict[str, str] = {}
    packages: list[str] = []
    problems: list[Problem] = []


def read_notebook(text: str, file: str) -> Notebook:
    import nbformat

    try:
        stored = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        return _transcribed(stored, file)
    except Exception as error:  # What a damaged file makes nbformat raise has no common type.
        cause = error.__cause__
        reason = (
            f"{cause.msg}, on line {cause.lineno}"
            if isinstance(cause, json.JSONDecodeError)
            else error
        )
        message = f"This is not a notebook that can be read: {reason}."
        raise BuildError(Problem(file, 0, message, "Open it in Jupyter, and save it.")) from None


def _transcribed(stored: Any, file: str) -> Notebook:
    notebook, about = Notebook(), stored.metadata
    language = about.get("kernelspec", {}).get("language") or "python"
    lines: list[str] = []
    for number, cell in enumerate(stored.cells, 1):
        source, tags = cell.source.replace("\r\n", "\n"), cell.metadata.get("tags", ())
        opening: list[str] = []
        closing = ["", "<!-- -->", ""]  # No list or quotation runs on into the next cell.
        is_front_matter = number == 1 and source.startswith("---")
        if "remove-cell" in tags or not source.strip():
            source = ""
        elif cell.cell_type == "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
            options = {OPTIONS_BY_TAG[tag] for tag in tags if tag in OPTIONS_BY_TAG}
            opening, closing = [f"{fence}{language}"], [fence, ""]
            if language.lower().startswith("python"):
                source = HARMLESS.sub(r"\1", source)
                magics = _magics(source, file, len(lines) + 1)
                notebook.problems += magics
                imported = (PACKAGES.get(name) for name in IMPORT.findall(source))
                notebook.packages += filter(None, imported)
                if not magics:
                    opening = [f"{fence}python live", *(f"#| {each}" for each in sorted(options))]
            if not source.strip():
                opening, closing = [], []
        elif cell.cell_type == "raw" and not is_front_matter:
            source = ""
        else:
            source = _with_attachments(source, cell, number, notebook.attachments)
        notebook.cell_lines.append(CellLines(len(lines) + 1, len(lines) + len(opening) + 1))
        lines += [*opening, *source.split("\n"), *closing]
    notebook.text, notebook.packages = "\n".join(lines), sorted(set(notebook.packages))
    return notebook


def _magics(source: str, file: str, lines_before: int) -> list[Problem]:
    try:
        ast.parse(source)
        return []
    except (SyntaxError, ValueError, RecursionError):
        problems = []
    for number, line in enumerate(source.split("\n"), lines_before + 1):
        if found := MAGIC.match(line):
            message = f"{found[1] or line} needs IPython, and cells here run plain Python."
            hint = "Remove it, or write it in Python."
            if "install" in line:
                hint = "Remove it. Name packages under packages, in front matter in the first cell."
            problems.append(Problem(file, number, message, hint))
    return problems


def _with_attachments(source: str, cell: Any, number: int, addresses: dict[str, str]) -> str:
    """Two cells may each have an `image.png`, so the cell's number joins the name."""
    for name, forms in cell.get("attachments", {}).items():
        kind, data = next(iter(forms.items()))
        data = base64.b64encode(data.encode()).decode() if data.lstrip()[:1] == "<" else data
        addresses[f"attachment:{number}/{unquote(name)}"] = (
            f"data:{kind};base64,{''.join(data.split())}"
        )
    return re.sub(r"""(?<=[("'<])attachment:""", f"attachment:{number}/", source)


def in_cells(problem: Problem, cell_lines: list[CellLines]) -> Problem:
    if not (problem.line and cell_lines):
        return problem

    def place(line: int) -> str:
        number = sum(cell.start <= line for cell in cell_lines)
        line = max(1, line - cell_lines[number - 1].source + 1)
        return f"{problem.file}, cell {number}, line {line}"

    hint = re.sub(
        rf"{re.escape(problem.file)}:([0-9]+)", lambda at: place(int(at[1])), problem.hint
    )
    return Problem(place(problem.line), 0, problem.message, hint)
