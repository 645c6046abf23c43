"""The browser's Python, under Deno. `browser/machine/host.ts` is the other end.

Deno gets no permission at all. It has only what is sent to it, and the answers to its questions.
"""

import os
import struct
import subprocess
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, Self

import msgspec

from site_builder.python.parts import BUNDLED, Part

SCRIPT = BUNDLED / "host.js"
V8_FLAGS = (
    "--disallow-code-generation-from-strings",  # As the page's policy does.
    "--no-wasm-inlining",  # It doubles the optimiser's work, and Python runs no faster for it.
)
FLAGS = (
    *("--no-prompt", "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-code-cache"),
    *("--deny-import", f"--v8-flags={','.join(V8_FLAGS)}"),
)
_LENGTHS = struct.Struct("<II")

Shelf = Literal["library", "toolkit", "package"]
Look = Literal["find", "list", "size", "read"]
Looker = Callable[[Look, str], tuple[object, bytes]]


class HostError(Exception):
    """Python has exited or crashed. The host is of no further use."""


class Question(msgspec.Struct, tag="question"):
    """About a path in the content folder, or for a part by its id."""

    look: Look | Literal["part"]
    path: str


class Crash(msgspec.Struct, tag="crash"):
    detail: str


class Reply(msgspec.Struct, tag="reply"):
    outputs: msgspec.Raw  # A list of the kernel's `Output`.
    cut: bool  # The action was cut off, so only a checkpoint can follow.
    worn: bool
    modules: list[str]  # The standard library's files that were read.
    package_files: list[str]
    result: bytes = b""


_decode = msgspec.json.Decoder(Question | Crash | Reply).decode


@cache
def deno_program() -> str:
    from importlib.metadata import files  # Slow to import, and most builds start no Python.

    # The package's own find_deno_bin() does not look in the environment that pip builds in.
    return next(os.path.normpath(f.locate()) for f in files("deno") or [] if f.stem == "deno")


def _no_content(look: Look, path: str) -> tuple[object, bytes]:
    return [] if look == "list" else None, b""


class Host:
    """One machine. Commands that return nothing do not wait for it."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self.is_worn = False
        self._later: dict[str, Part] = {}
        self._cleanup = ExitStack()
        # Deno keeps caches of its own, which have no place in the author's home.
        folder = self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        self._log = Path(folder, "log")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DENO_", "NODE_"))}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [deno_program(), "run", *FLAGS, SCRIPT, msgspec.json.encode(environment or {})],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=folder,
                env=inherited | {"DENO_DIR": folder, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
            )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Any thread may call this, to end what another is waiting for."""
        self.is_worn = True
        self._process.kill()
        self._process.wait()
        for pipe in (self._input, self._output):
            with suppress(OSError):
                pipe.close()
        self._cleanup.close()

    def boot(self, parts: Iterable[Part], later: Iterable[Part] = ()) -> None:
        """`parts` are Pyodide's and the boot modules. `later` ones are on `offer`."""
        self.offer(later)
        for _, pieces in groupby(parts, lambda part: part.kind):
            self._send(None, b"".join(piece.payload() for piece in pieces))

    def offer(self, parts: Iterable[Part]) -> None:
        """These are sent when Python opens one of their files."""
        self._later |= {part.id: part for part in parts}

    def add(self, shelf: Shelf, archive: bytes) -> None:
        self._send({"type": "add", "shelf": shelf}, archive)

    def clear(self, shelf: Shelf) -> None:
        self._send({"type": "clear", "shelf": shelf})

    def prepare(self, module: str) -> Reply:
        """Import `module`, and save the checkpoint "clean"."""
        self._send({"type": "prepare", "module": module})
        return self._reply(_no_content)

    def save(self, name: str) -> None:
        self._send({"type": "save", "name": name})

    def restore(self, name: str) -> None:
        self._send({"type": "restore", "name": name})

    def perform(self, action: bytes, seconds: float, too_long: str, look: Looker) -> Reply:
        """The kernel's answer. After `seconds` it is a failure, with the message `too_long`."""
        self._send({"type": "perform", "seconds": seconds, "too_long": too_long}, action)
        return self._reply(look)

    def call(self, module: str, function: str, text: str = "") -> Reply:
        self._send({"type": "call", "module": module, "function": function}, text.encode())
        return self._reply(_no_content)

    def _reply(self, look: Looker) -> Reply:
        while True:
            message, blob = self._receive()
            if isinstance(message, Reply):
                message.result = blob
                self.is_worn |= message.worn
                return message
            if isinstance(message, Crash):
                raise self._ended(message.detail)
            if message.look != "part":
                self._send(*look(message.look, message.path))
            elif part := self._later.get(message.path):
                self._send("package" if part.kind == "package" else "library", part.archive())
            else:
                self._send(None)

    def _send(self, message: object, blob: bytes = b"") -> None:
        text = msgspec.json.encode(message)
        with suppress(OSError, ValueError):  # The next reply will say why it has gone.
            self._input.write(_LENGTHS.pack(len(text), len(blob)) + text)
            self._input.write(blob)
            self._input.flush()

    def _receive(self) -> tuple[Question | Crash | Reply, bytes]:
        try:
            text, blob = _LENGTHS.unpack(self._output.read(_LENGTHS.size))
            return _decode(self._output.read(text)), self._output.read(blob)
        except (struct.error, ValueError, OSError):
            raise self._ended("") from None

    def _ended(self, detail: str) -> HostError:
        with suppress(OSError):
            detail = detail or self._log.read_text("utf-8", errors="replace")
        self.close()
        return HostError(detail.strip()[-2000:])
