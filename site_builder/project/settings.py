"""content/site.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from site_builder.problems import BuildError, Problem, nearest
from site_builder.project.files import Project, read_text
from site_builder.project.translation import LANGUAGE
from site_builder.urls import is_article, is_notebook

FILE = "site.toml"
MKDOCS = "mkdocs.yml"  # Beside the content folder.
# time_limit is in seconds of native Python, and Python under WebAssembly is up to this much slower.
SLOWDOWN = 6
# Those whose syntax would change what other pages mean. They are off until a site names them.
EXTENSIONS = (
    *("abbr", "def_list", "nl2br"),
    *("pymdownx.caret", "pymdownx.mark", "pymdownx.smartsymbols"),
)
_EXPECTED = {
    **dict.fromkeys(("title", "description", "author"), "text in quotes"),
    "language": 'a language tag, as in "en" or "pt-BR"',
    "url": 'a whole address, as in "https://name.github.io/site/"',
    "order": 'a list of articles and folders, as in ["first.md", "week2"]',
    "notebooks": 'a list of patterns, as in ["week*/*.ipynb"]',
    "bibliography": 'the name of a BibTeX file, as in "refs.bib"',
    "macros": "a table of TeX in single quotes, as in R = '\\mathbb{R}' under [macros]",
    "extensions": f"a list of some of {', '.join(EXTENSIONS)}",
    "pyodide_mirror": 'the address of a folder, as in "https://example.org/pyodide/full/"',
    "time_limit": "a number of seconds, above 0 and at most 3600",
}


class Settings(msgspec.Struct):
    title: str = "Articles"
    description: str = ""
    author: str = ""
    language: Annotated[str, Meta(pattern=LANGUAGE)] = "en"
    url: Annotated[str, Meta(pattern=r"^(https?://[^\s/?#@]+[^\s?#]*)?$")] = ""
    pyodide_mirror: Annotated[str, Meta(pattern=r"^(https?://[^\s/?#]+[^\s?#]*)?$")] = ""
    order: list[str] = []  # Once read: articles, and folders with no slash at the end.
    notebooks: list[str] = []  # Once read: the files that match.
    bibliography: str = ""
    macros: dict[
        Annotated[str, Meta(pattern=r"^\\?[A-Za-z]+$")],
        Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*$")],
    ] = {}
    extensions: list[
        Annotated[str, Meta(pattern=f"^({'|'.join(map(re.escape, EXTENSIONS))})$")]
    ] = []
    time_limit: Annotated[float, Meta(gt=0, le=3600)] = 20
    titles: dict[str, str] = {}  # From MKDOCS, for pages and folders that have none.


def read_settings(project: Project, url: str = "") -> tuple[Settings, list[Problem]]:
    """The settings, with defaults standing in for mistakes. `url` overrides the file's."""
    found = next((name for name in project.content.files if name.lower() == FILE), "")
    file, settings = project.content.shown(found or FILE), Settings()
    problems: list[Problem] = []
    text, values = "", {}
    if (project.root / FILE).exists() and project.content.label:
        problems.append(Problem(FILE, 0, "Settings are not read from here.", f"Move it to {file}."))
    try:
        if found:
            text = project.content.text(found)
            values = tomllib.loads(text)
    except BuildError as error:
        problems += error.problems
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        at = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        line = int(at[1]) if at and at[1] else len(text.splitlines())
        message = f"This is not valid TOML: {str(error)[: at.start() if at else None]}."
        hint = 'Each line is name = value, with text in straight quotes: title = "My site"'
        if "\\" in "".join(text.split("\n")[line - 1 : line]):
            hint = "Put text that holds a backslash in single quotes."
        if "\xa0" in "".join(text.split("\n")[line - 1 : line]):
            hint = "This line holds a no-break space. Retype its spaces."
        problems.append(Problem(file, line, message, hint))

    def line_of(pattern: str) -> int:
        match = re.search(pattern, text, re.MULTILINE)
        return text.count("\n", 0, match.start()) + 1 if match else 0

    def assign(name: str, value: Any, file: str, line: int) -> None:
        try:
            setattr(settings, name, getattr(msgspec.convert({name: value}, Settings), name))
        except msgspec.ValidationError:
            problems.append(Problem(file, line, f"{name} must be {_EXPECTED[name]}."))

    for name, value in values.items():
        line = line_of(rf"^[ \t\[\"']*{re.escape(name)}\b")
        if name.lower() in _EXPECTED:
            assign(name.lower(), value, file, line)
        else:
            hint = nearest(name.lower(), _EXPECTED) or f"The settings are {', '.join(_EXPECTED)}."
            problems.append(Problem(file, line, f"Unknown setting {name}.", hint))
    if url:
        assign("url", url, "--url", 0)
    for typed, message, hint in _find_files(settings, project):
        problems.append(Problem(file, line_of(rf"[\"']{re.escape(typed)}[\"']"), message, hint))
    try:
        _follow_mkdocs(settings, project)
    except BuildError as error:
        problems += error.problems
    return settings, problems


def _follow_mkdocs(settings: Settings, project: Project) -> None:
    path = project.root / MKDOCS
    if path.is_file():
        from site_builder.project.mkdocs import read_nav  # YAML is slow to import.

        nav = read_nav(read_text(path, MKDOCS), MKDOCS)
        settings.order, settings.titles = settings.order or nav.order, nav.titles


def _find_files(settings: Settings, project: Project) -> Iterator[tuple[str, str, str]]:
    """Settle the names of files. Yields each that names none, with a message and a hint."""
    content = project.content
    books = [name for name in content.files if is_notebook(name)] if settings.notebooks else []
    patterns, settings.notebooks = settings.notebooks, []
    for pattern in patterns:
        matches = [name for name in books if _matches(name.split("/"), _plain(pattern).split("/"))]
        settings.notebooks += matches
        if not matches:
            yield (
                pattern,
                f"notebooks names {pattern}, which matches no notebook.",
                nearest(pattern, books),
            )
    order, settings.order = settings.order, []
    for typed in order:
        name = _plain(typed)
        if not (is_article(name) or is_notebook(name)):
            meant = (f"{name}{ending}" for ending in (".md", ".ipynb") if typed[-1:] != "/")
            found = next((each for each in meant if each in content.files), None)
            name = found or (name if name in content.folders else f"{name}.md")
        settings.order.append(name)
        if name not in content.files and name not in content.folders:
            yield (
                typed,
                f"order names {name}, which does not exist.",
                nearest(name, project.articles),
            )
    if (typed := settings.bibliography) and _plain(typed) not in content.files:
        hint = nearest(typed, content.files) or "Put it beside this file."
        yield typed, f"bibliography names {typed}, which does not exist.", hint
        typed = ""
    settings.bibliography = _plain(typed)


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./").rstrip("/")


def _matches(path: list[str], pattern: list[str]) -> bool:
    """A `*` stays within a folder, and `**` is any number of them."""
    if not (path and pattern):
        return path == pattern
    if pattern[0] == "**":
        return _matches(path, pattern[1:]) or _matches(path[1:], pattern)
    return fnmatchcase(path[0], pattern[0]) and _matches(path[1:], pattern[1:])
