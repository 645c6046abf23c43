"""Writes the kernel's protocol as TypeScript, so that it is typed once."""

import sys
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from bundling.deno import ROOT

HEADER = "// Made by `python -m bundling` from pysrc/stepthrough/kernel/protocol.py.\n"
SIMPLE = {Any: "unknown", bool: "boolean", float: "number", int: "number", str: "string"}


def typescript() -> dict[str, bytes]:
    sys.path.insert(0, str(ROOT / "pysrc"))  # When a wheel is built, nothing is installed.
    from stepthrough.kernel import protocol

    records: dict[str, str] = {}
    for shape in (protocol.Answer, protocol.Output, protocol.Ran, protocol.Drawing, protocol.Setup):
        _spell(shape, records)
    union = f"export type PageAction = {_spell(protocol.PageAction, records)};\n"
    return {"protocol.ts": "\n".join([HEADER, *records.values(), union]).encode()}


def _spell(shape: Any, records: dict[str, str]) -> str:
    """A type's name. The records that it needs are added to `records`."""
    if is_typeddict(shape):
        fields = [
            f"  {name}{'?' * (name in shape.__optional_keys__)}: {_spell(hint, records)};\n"
            for name, hint in get_type_hints(shape).items()
        ]
        records[shape.__name__] = f"export interface {shape.__name__} {{\n{''.join(fields)}}}\n"
        return str(shape.__name__)
    origin = get_origin(shape)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in get_args(shape))
    parts = [_spell(part, records) for part in get_args(shape)]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is list:
        return f"Array<{parts[0]}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    return "null" if shape is NoneType else SIMPLE[shape]
