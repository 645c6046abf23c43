"""Media types by a file's ending."""

import mimetypes
import posixpath

# A new `MimeTypes` holds Python's own table and none of the system's, which may be wrong. These
# entries are missing from it, or differ between versions of Python.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".md": "text/plain",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def media_type(name: str) -> str:
    return _TYPES.get(posixpath.splitext(f"x{name}")[1].lower(), "application/octet-stream")
