"""The files that bring Python to a page, and the markup that lists them.

A page opened from disk can load nothing but classic scripts, so every part is a script that hands
over base64.
"""

import base64
import hashlib
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec

from site_builder.archive import stored_zip

BUNDLED = Path(__file__).parents[1] / "bundled"

# The order in which a machine takes the parts.
KINDS = (
    *("worker", "emscripten", "wasm", "stdlib"),
    *("modules", "library", "toolkit", "content", "package"),
)
ELSEWHERE = ".elsewhere.json"  # `browser/machine/shelf.ts` reads it.
NOWHERE = ""  # In place of a part's id: no part holds these files.

Sizes = Mapping[str, int]


class Part(msgspec.Struct, frozen=True):
    """One script. `script` is empty for those that are read from `BUNDLED`."""

    kind: str
    id: str
    size: int
    script: bytes = b""

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.id}.js"

    @property
    def uri(self) -> str:
        return f"assets/python/{self.name}"

    def read(self) -> bytes:
        return self.script or (BUNDLED / "python" / self.name).read_bytes()

    def data(self) -> str:
        """The base64 that the script hands over."""
        return self.read().split(b'"')[-2].decode()

    def payload(self) -> bytes:
        return base64.b64decode(self.data())

    def archive(self) -> bytes:
        """The zip in a part that `archive_part` made."""
        return zlib.decompress(self.payload())


def plain_part(kind: str, payload: bytes) -> Part:
    name = hashlib.sha256(payload).hexdigest()[:12]
    script = b'(self.pythonParts??={})["%b"]="%b";\n' % (name.encode(), base64.b64encode(payload))
    return Part(kind, name, len(script), script)


def archive(files: Mapping[str, bytes], elsewhere: Mapping[str, Sizes] | None = None) -> bytes:
    """A zip of `files`. It also names the files of other parts, so that Python can list them."""
    if elsewhere:
        files = {**files, ELSEWHERE: msgspec.json.encode(elsewhere, order="deterministic")}
    return stored_zip(files)


def archive_part(
    kind: str, files: Mapping[str, bytes], elsewhere: Mapping[str, Sizes] | None = None
) -> Part:
    return plain_part(kind, zlib.compress(archive(files, elsewhere)))


def sizes(files: Mapping[str, bytes]) -> Sizes:
    return {name: len(data) for name, data in files.items()}


class Listing(msgspec.Struct, frozen=True):
    """A page's Python."""

    first: list[Part]
    later: list[Part]  # Fetched when Python opens one of their files.
    imports: list[str]  # As in the kernel's `Open`.

    def page_markup(self, url_for: Callable[[str], str]) -> str:
        """The HTML that tells a page where its parts are; `url_for` turns a URI into a URL."""
        return self._markup(lambda part: {"url": url_for(part.uri)})

    def inline_markup(self) -> str:
        """The HTML that holds the parts themselves. It is long: put it at the end of the page."""
        return self._markup(lambda part: {"data": part.data()})

    def _markup(self, source: Callable[[Part], dict[str, str]]) -> str:
        def entries(parts: list[Part]) -> list[dict[str, object]]:
            ordered = sorted(dict.fromkeys(parts), key=lambda part: KINDS.index(part.kind))
            return [{"kind": p.kind, "id": p.id, "size": p.size, **source(p)} for p in ordered]

        listing = {
            "first": entries(self.first),
            "later": entries(self.later),
            "imports": self.imports,
        }
        text = msgspec.json.encode(listing).decode().replace("<", "\\u003c")
        return f'<script type="application/json" id="python-parts">{text}</script>'
