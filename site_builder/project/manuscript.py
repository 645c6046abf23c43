"""An article's file, read as far as its front matter."""

from msgspec import Struct, field

from site_builder.problems import BuildError, Problem
from site_builder.project.files import Folder
from site_builder.project.front_matter import FrontMatter, split_front_matter


class Manuscript(Struct, frozen=True):
    source: str  # Its path in the content folder.
    file: str  # Its name in messages.
    front: FrontMatter = field(default_factory=FrontMatter)
    body: str = ""
    first_line: int = 1
    problems: list[Problem] = []


def read_manuscript(content: Folder, source: str) -> Manuscript:
    file = content.shown(source)
    try:
        text = content.text(source)
    except BuildError as error:
        return Manuscript(source, file, problems=list(error.problems))
    front, body, first_line, problems = split_front_matter(text, file)
    return Manuscript(source, file, front, body + "\n", first_line, problems)
