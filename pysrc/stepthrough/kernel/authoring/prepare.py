"""Drawing a demo after one edit, for a page to fetch in place of asking Python."""

import json
import zlib
from binascii import b2a_base64
from operator import sub

from ...core.scene import Buffer
from ..drawing import edited, inputs_of
from ..loader import find_demo
from ..protocol import Prepare, Prepared
from ..state import State


def answer(action: Prepare, state: State) -> Prepared:
    demo, defaults = find_demo(action["demo"], state.article), inputs_of(action, state)
    inputs, (changes,) = edited(demo, defaults, [action["edit"]])
    if any(edited(demo, defaults, [other])[0] == inputs for other in action["unless"]):
        return Prepared(steps=0, changes=changes, packed="")
    run, packed = demo._run(inputs, still=False), b""
    if action["limit"]:
        script, buffers = run._encode()
        drawing = {"markup": run.markup(), "script": script, "buffers": list(map(_steps, buffers))}
        text = json.dumps(drawing, ensure_ascii=False, separators=(",", ":"))
        packed = zlib.compress(text.encode(errors="replace"))
    fits = len(packed) <= action["limit"]
    return Prepared(
        steps=run.steps, changes=changes, packed=b2a_base64(packed * fits, newline=False).decode()
    )


def _steps(buffer: Buffer) -> list[int]:
    """Each number less the one before, which packs far better."""
    return list(map(sub, buffer, [0, *buffer]))
