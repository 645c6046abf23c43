"""What running an article gives."""

from msgspec import Struct

from site_builder.execute.content import Sighting
from site_builder.markup.tree import Node
from site_builder.problems import Problem
from site_builder.python.parts import Part


class Shipment(Struct, frozen=True):
    """What a page needs in order to run Python, besides the runtime and its packages."""

    module: str  # The name of the article's Python file, if it has one.
    imports: list[str]  # As in the kernel's `Open`.
    content: Part | None
    named_modules: list[str]  # All that its code has an import for.
    library_files: list[str]  # Those of the standard library that the build saw it read.
    package_files: list[str]  # Likewise.


class Outcome(Struct, frozen=True):
    fillings: dict[int, Node] = {}  # By the number of their slot.
    shipment: Shipment | None = None
    sightings: list[Sighting] = []
    problems: list[Problem] = []
