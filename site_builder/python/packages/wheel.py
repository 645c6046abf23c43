"""Reads a wheel without running any of it."""

import re
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

from packaging.metadata import RawMetadata, parse_email

from site_builder.python.packages.errors import PackageError

MAX_MEGABYTES = 100

COMPILED = re.compile(r"\.(so(\.\d+)*|pyd|dll|dylib)$")
WASM = b"\0asm"
ESCAPING = re.compile(r"^/|[\\:]|(^|/)\.\.(/|$)")
LICENCE = re.compile(r"[^/]+\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
USES_TESTS = re.compile(
    rb"""
      ^[ \t]*(from|import)[ \t][^\n\#]*\btests\b  # an import
    | \bimport[ \t]*\([^)]*\btests\b              # one over several lines
    | ["'][\w./]*\btests\b[\w./]*["']             # a module or a path, named in a string
    """,
    re.MULTILINE | re.VERBOSE,
)


class Wheel:
    """Or a zip of shared libraries. `depends` is given for a file of Pyodide's distribution."""

    def __init__(
        self, name: str, version: str, data: bytes, depends: list[str] | None = None
    ) -> None:
        self.depends = depends
        self.name, self.version, self._data = name, version, data
        self.sha256 = sha256(data).hexdigest()

    @cached_property
    def files(self) -> dict[str, bytes]:
        """What belongs on `sys.path`."""
        files = {}
        with ZipFile(BytesIO(self._data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * 10**6:
                message = f"{self.name} {self.version} unpacks to more than {MAX_MEGABYTES} MB."
                raise PackageError(message, "Readers would have to download it. Use a smaller one.")
            for entry in archive.infolist():
                path = re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", entry.filename)
                if ESCAPING.search(path):
                    message = f"{self.name} {self.version} holds a file with a bad name: {path!r}."
                    raise PackageError(message, "Use another package or version.")
                if not entry.is_dir() and not re.search(r"^[^/]+\.data/|__pycache__/", path):
                    files[path] = archive.read(entry)
        return files

    @cached_property
    def metadata(self) -> RawMetadata:
        pattern = re.compile(r"[^/]+\.dist-info/METADATA")
        path = next(filter(pattern.fullmatch, self.files), None)
        return parse_email(self.files[path] if path else b"")[0]

    def is_native(self) -> bool:
        """Some wheels that claim to run anywhere carry native libraries."""
        return any(
            not self.files[path].startswith(WASM) for path in filter(COMPILED.search, self.shipped)
        )

    @cached_property
    def shipped(self) -> list[str]:
        """The files that readers need: no `tests` folders, unless other code mentions them."""
        paths = [path for path in self.files if not path.endswith(".dist-info/RECORD")]
        rest = [path for path in paths if "/tests/" not in f"/{path}"]
        sources = (self.files[path] for path in rest if path.endswith(".py"))
        return paths if any(b"tests" in s and USES_TESTS.search(s) for s in sources) else rest

    def licence(self) -> str:
        """The licence files' text or, failing that, what the metadata says."""
        texts = [data for path, data in sorted(self.files.items()) if LICENCE.match(path)]
        classifiers = self.metadata.get("classifiers", [])
        return (
            b"\n\n".join(texts).decode(errors="replace")
            or self.metadata.get("license_expression")
            or self.metadata.get("license")
            or "\n".join(line for line in classifiers if line.startswith("License ::"))
        )
