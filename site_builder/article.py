"""One article, converted and run: all that the site needs to know about it."""

from typing import NamedTuple

from msgspec import Struct, field

from site_builder.packages import Packages
from site_builder.problems import Problem
from site_builder.reading.front_matter import FrontMatter
from site_builder.runtime import Part


class Reference(NamedTuple):
    """A link to something in the site."""

    target: str
    fragment: str
    line: int
    typed: str


class Article(Struct):
    source: str  # Its path in the content folder.
    uri: str
    front: FrontMatter = field(default_factory=FrontMatter)
    problems: list[Problem] = []

    key: str = ""  # A digest of all that it was made from, apart from `reads`.
    reads: dict[str, str] = {}  # Other files that it was made from, and their digests.
    listing: str = ""  # For one with Python, a digest of which files there were to find.

    title: str = ""
    title_html: str = ""
    title_id: str = ""
    summary: str = ""
    html: str = ""
    headings: list[tuple[int, str, str]] = []  # level, id, HTML
    ids: set[str] = set()
    references: list[Reference] = []
    search: str = ""  # Its sections, as the JSON that site search loads.
    search_digest: str = ""
    poster: str = ""  # SVG from its first demo.

    has_player: bool = False
    is_live: bool = False  # Whether its page runs Python.
    module: str = ""  # The name of its Python file, if it has one.
    content: Part | None = None
    shipped: list[str] = []
    imports: list[str] = []


class Job(Struct):
    """An article that has been read as far as its front matter."""

    article: Article
    body: str = ""
    first_line: int = 1
    packages: Packages | None = None
    seconds: float = 0
