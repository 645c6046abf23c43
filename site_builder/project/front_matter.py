"""The optional settings between two lines of dashes or pluses, at the top of an article."""

import datetime
import re
from difflib import get_close_matches
from typing import Annotated, Any

import msgspec

from site_builder.problems import BuildError, Problem
from site_builder.project.translation import LANGUAGE

_FENCED = re.compile(
    r"\s*?^---[ \t]*\n(?P<yaml>.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE
)
_OPENED = re.compile(r"\s*---[ \t]*\n\s*[\w-]+:")
_TOML = re.compile(r"\s*?^\+\+\+[ \t]*\n(?P<toml>.*?)^\+\+\+[ \t]*$\n?", re.DOTALL | re.MULTILINE)
# MkDocs needs no dashes around its settings. Any other word before a colon may be prose.
_BARE = re.compile(
    r"(?:(?:authors?|title|description|template|disqus|pagetime):(?: .*)?\n)++(?:\n|$)"
)
_FOREIGN = re.compile(r"\s*(\+\+\+[ \t]*\n|<!--[^>]*-->\s*---[ \t]*\n\s*[\w-]+:)")
_TEXTS = ("title", "description", "badge", "language")
_LISTS = ("topics", "packages", "files", "aliases")
_EXPECTED = {
    **dict.fromkeys(_TEXTS, "text; put it in quotes"),
    **dict.fromkeys(_LISTS, "a list, as in [one, two]"),
    "language": "a language tag, as in de or pt-BR",
    "date": "a date, as in 2027-01-31",
    "draft": "true or false",
}


class FrontMatter(msgspec.Struct):
    title: str = ""
    description: str = ""
    badge: str = ""
    topics: list[str] = []
    date: datetime.date | None = None
    draft: bool = False
    packages: list[str] = []
    files: list[str] = []
    aliases: list[str] = []
    language: Annotated[str, msgspec.Meta(pattern=LANGUAGE)] = ""
    extra: dict[str, str] = {}  # Other names, for an author's own templates.
    lines: dict[str, int] = {}


def _read_bare(text: str) -> FrontMatter:
    front = FrontMatter()
    for line, (name, value) in enumerate(re.findall(r"(\w+):(.*)", text), 1):
        if name in _TEXTS:
            setattr(front, name, value.strip())
            front.lines[name] = line
        else:
            front.extra[name.replace("authors", "author")] = value.strip()
    return front


def split_front_matter(text: str, file: str) -> tuple[FrontMatter, str, int, list[Problem]]:
    """The settings, the body, the body's first line and any mistakes."""
    fenced = _FENCED.match(text) or _TOML.match(text)
    if not fenced:
        if bare := _BARE.match(text):
            return _read_bare(bare[0]), text[bare.end() :], bare[0].count("\n") + 1, []
        # Publishing it as prose could publish a draft.
        if _FOREIGN.match(text):
            hint = "Start the file with ---, lines of name: value, and --- again."
            return (
                FrontMatter(),
                text,
                1,
                [Problem(file, 1, "This front matter would show as text.", hint)],
            )
        unclosed = Problem(file, 1, "The front matter is not closed.", "End it with a line of ---.")
        return FrontMatter(), text, 1, [unclosed] if _OPENED.match(text) else []
    from site_builder.project.options import read_options, read_toml  # YAML is slow to import.

    front, problems = FrontMatter(), []
    try:
        read = read_toml if fenced.re is _TOML else read_options
        options = read(fenced[1], file, text.count("\n", 0, fenced.start(1)) + 1)
    except BuildError as error:
        options, problems = {}, list(error.problems)
    types = {field.name: field.type for field in msgspec.structs.fields(FrontMatter)}
    for typed, option in options.items():
        name = typed.lower() if typed.lower() in _EXPECTED else typed
        if name in front.lines:
            problems.append(Problem(file, option.line, f"{name} is given twice.", "Remove one."))
        elif name not in _EXPECTED:
            if close := get_close_matches(name.lower(), _EXPECTED, n=1, cutoff=0.78):
                hint = f"Did you mean {close[0]}?"
                problems.append(Problem(file, option.line, f"Unknown setting {name}.", hint))
            front.extra[name] = option.text or (
                ", ".join(option.texts) if name == "author" and option.texts else str(option.value)
            )
        elif option.value is not None or (option.text and name in _TEXTS):
            value: Any = option.flag if name == "draft" else option.texts or option.value
            if option.text is not None and name in _TEXTS:
                value = option.text.strip()
            elif option.text is not None and name in _LISTS:
                value = [item.strip() for item in option.text.split(",")]
            elif option.text is not None and name == "date":
                value = re.split("[T ]", option.text)[0]
            try:
                setattr(front, name, msgspec.convert(value, types[name], strict=False))
                front.lines[name] = option.line
            except msgspec.ValidationError:
                problems.append(Problem(file, option.line, f"{name} must be {_EXPECTED[name]}."))
    return front, text[fenced.end() :], fenced[0].count("\n") + 1, problems
