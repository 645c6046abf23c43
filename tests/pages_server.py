"""A loopback server that treats a folder as GitHub Pages would."""

import gzip
import mimetypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import NamedTuple
from urllib.parse import unquote

# A new table holds Python's own types only, not the system's.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "application/javascript"}
COMPRESSED = ("text/", "javascript", "json", "xml", "wasm")
CHUNK = 16_384


class Request(NamedTuple):
    path: str
    """Percent-decoded, with the prefix and without the query."""
    status: int
    size: int
    """Bytes in the body, after compression."""


class PagesServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, folder: Path, prefix: str, megabits: float | None, latency: float) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.prefix = Path(folder), prefix
        self.megabits, self.latency = megabits, latency
        self.url = f"http://127.0.0.1:{self.server_address[1]}{prefix}"
        self.requests: list[Request] = []
        self.missing: set[str] = set()
        self._held: set[str] = set()
        self._state = threading.Condition()
        self._link_free_at = 0.0

    def hold(self, substring: str) -> None:
        """Stall every request whose path holds `substring`, until `release`."""
        with self._state:
            self._held.add(substring)

    def release(self) -> None:
        with self._state:
            self._held.clear()
            self._state.notify_all()

    def wait_while_held(self, path: str) -> None:
        with self._state:
            self._state.wait_for(lambda: not any(part in path for part in self._held))

    def wait_for_link(self, size: int, ready_at: float) -> float:
        """Queue `size` bytes on the link that all connections share; return when they arrive."""
        if self.megabits is None:
            return ready_at
        with self._state:
            arrival = max(self._link_free_at, ready_at) + size * 8 / (self.megabits * 1e6)
            self._link_free_at = arrival
        time.sleep(max(0, arrival - time.monotonic()))
        return arrival

    def find(self, path: str) -> Path | None:
        """The file or folder spelt exactly so, even where the file system ignores case."""
        if not f"{path}/".startswith(self.prefix) or any(part in path for part in self.missing):
            return None
        found = self.folder
        for name in filter(None, path[len(self.prefix) :].split("/")):
            if not found.is_dir() or name not in os.listdir(found):
                return None
            found /= name
        return found


@lru_cache(maxsize=256)
def _compress(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


class _Handler(BaseHTTPRequestHandler):
    server: PagesServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        address, mark, query = self.path.partition("?")
        path = unquote(address)
        self.server.wait_while_held(path)
        time.sleep(self.server.latency)

        found = self.server.find(path)
        if path.endswith("/"):
            found = self.server.find(f"{path}index.html")
        elif found and found.is_dir():
            return self._send(path, 301, b"", {"Location": f"{address}/{mark}{query}"})
        elif not found:
            found = self.server.find(f"{path}.html")

        status = 200 if found else 404
        if not found and f"{path}/".startswith(self.server.prefix):
            found = self.server.find(f"{self.server.prefix}404.html")
        body = found.read_bytes() if found else b"Not found"
        kind = TYPES.get(found.suffix.lower(), "application/octet-stream") if found else "text/html"

        is_text = kind.startswith("text/") or kind.endswith("javascript")
        headers = {"Content-Type": f"{kind}; charset=utf-8" if is_text else kind}
        if status == 200:
            headers["Cache-Control"] = "max-age=600"
        if "gzip" in self.headers.get("Accept-Encoding", "") and any(c in kind for c in COMPRESSED):
            body = _compress(body)
            headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return self._send(path, status, body, headers)

    do_HEAD = do_GET

    def _send(self, path: str, status: int, body: bytes, headers: dict[str, str]) -> None:
        sent = b"" if self.command == "HEAD" else body
        # Logged first, so that a client that has its answer always finds the entry.
        self.server.requests.append(Request(path, status, len(sent)))
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        # The link's own clock paces the chunks, so late wake-ups do not add up.
        clock = time.monotonic()
        for start in range(0, len(sent), CHUNK):
            chunk = sent[start : start + CHUNK]
            clock = self.server.wait_for_link(len(chunk), clock)
            self.wfile.write(chunk)


@contextmanager
def pages_server(
    folder: Path, prefix: str = "/repo/", *, megabits: float | None = None, latency: float = 0
) -> Iterator[PagesServer]:
    """Serve `folder` under `prefix`. `latency` is the seconds added to each request."""
    with PagesServer(folder, prefix, megabits, latency) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.release()
            server.shutdown()
