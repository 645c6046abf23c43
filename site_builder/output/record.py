"""The list, kept in the output, of the files that builds wrote there.

Each entry is a uri and a SHA-256. While a commit is under way a uri has both its old and its new
entry, so whenever the build dies, everything it wrote is on the list.
"""

from pathlib import Path

from site_builder.output.names import RECORD

HEADER = b"# Stepthrough wrote these files. It replaces and deletes no others."

Entries = set[tuple[str, str]]


def read_record(out: Path) -> Entries | None:
    """None when `out` has no record. The uris are not to be trusted."""
    path = out / RECORD
    if path.is_symlink() or not path.is_file():
        return None
    lines = path.read_bytes().splitlines()
    if lines[:1] != [HEADER]:
        return None
    fields = (line.decode(errors="replace").partition("  ") for line in lines[1:])
    return {(uri, digest) for digest, _, uri in fields}


def format_record(entries: Entries) -> bytes:
    lines = "".join(f"{digest}  {uri}\n" for uri, digest in sorted(entries))
    return HEADER + b"\n" + lines.encode()
