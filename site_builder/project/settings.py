"""content/site.toml."""

import re
import tomllib
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from site_builder.problems import BuildError, Problem, nearest
from site_builder.project.files import Project
from site_builder.urls import is_article

FILE = "site.toml"
# time_limit is in seconds of native Python, and Python under WebAssembly is up to this much slower.
SLOWDOWN = 6
_EXPECTED = {
    **dict.fromkeys(("title", "description", "author"), "text in quotes"),
    "language": 'a language tag, as in "en" or "pt-BR"',
    "url": 'a whole address, as in "https://name.github.io/site/"',
    "order": 'a list of articles, as in ["first.md", "second.md"]',
    "pyodide_mirror": 'the address of a folder, as in "https://example.org/pyodide/full/"',
    "time_limit": "a number of seconds, above 0 and at most 3600",
}


class Settings(msgspec.Struct):
    title: str = "Articles"
    description: str = ""
    author: str = ""
    language: Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$")] = "en"
    url: Annotated[str, Meta(pattern=r"^(https?://[^\s/?#@]+[^\s?#]*)?$")] = ""
    pyodide_mirror: Annotated[str, Meta(pattern=r"^(https?://[^\s/?#]+[^\s?#]*)?$")] = ""
    order: list[str] = []
    time_limit: Annotated[float, Meta(gt=0, le=3600)] = 20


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
    typed = {name if is_article(name) else f"{name}.md": name for name in settings.order}
    settings.order = list(typed)
    for name in typed.keys() - project.content.files.keys():
        line, hint = (
            line_of(rf"[\"']{re.escape(typed[name])}[\"']"),
            nearest(name, project.articles),
        )
        problems.append(Problem(file, line, f"order names {name}, which does not exist.", hint))
    return settings, problems
