"""Grids as text: rows of digits, and the Moving AI benchmark format."""

from .errors import GridError

MAX_SIDE = 2048

_DIGITS = {**{str(cost): cost for cost in range(1, 10)}, ".": 1, "#": None}
_OPEN, _BLOCKED = ".GS", "@OTW"


def read_digits(text: str) -> list[list[int | None]]:
    """The rows of costs that `text` spells."""
    rows = text.split()
    for number, row in enumerate(rows):
        if rest := row.lstrip("".join(_DIGITS)):
            raise GridError(
                f"row {number} has {rest[0]!r} in column {len(row) - len(rest)} (counting from 0); "
                "a cell is a cost from 1 to 9, '.' for 1 or '#' for a wall"
            )
    return [[_DIGITS[character] for character in row] for row in rows]


def read_movingai(text: str, max_side: int) -> tuple[bytes, int]:
    """The mask of open cells in a `.map` file, and its number of columns."""
    *header, body = [*text.removeprefix("\ufeff").split("\n", 4), "", "", "", ""][:5]
    _expect(header[0], 1, "type octile")
    height = _side(header[1], 2, "height", max_side)
    width = _side(header[2], 3, "width", max_side)
    _expect(header[3], 4, "map")

    body = body.rstrip()
    rows = [row.rstrip() for row in body.split("\n", height)] if body else []
    for line, row in enumerate(rows[:height], start=5):
        if rest := row.lstrip(_OPEN + _BLOCKED):
            raise GridError(
                f"line {line}: {rest[0]!r} is not a cell; "
                f"open cells are {' '.join(_OPEN)} and walls are {' '.join(_BLOCKED)}"
            )
        if len(row) != width:
            raise GridError(f"line {line}: the row has {len(row)} cells, but the width is {width}")
    if len(rows) < height:
        raise GridError(
            f"line {5 + len(rows)}: the map ends after {len(rows)} of its {height} rows"
        )
    if len(rows) > height:
        raise GridError(f"line {5 + height}: the map goes on past its height of {height}")
    to_mask = bytes.maketrans((_OPEN + _BLOCKED).encode(), b"\1\1\1\0\0\0\0")
    return "".join(rows).encode().translate(to_mask), width


def _expect(text: str, line: int, wanted: str) -> None:
    if text.split(maxsplit=2) != wanted.split():
        raise _unexpected(text, line, f"'{wanted}'")


def _side(text: str, line: int, name: str, max_side: int) -> int:
    match text.split(maxsplit=2):
        case [word, digits] if word == name and digits.isdecimal() and len(digits) < 20:
            side = int(digits)
        case _:
            raise _unexpected(text, line, f"'{name}' and a whole number")
    if not 1 <= side <= max_side:
        raise GridError(f"line {line}: the {name} is {side}; it must be from 1 to {max_side}")
    return side


def _unexpected(text: str, line: int, wanted: str) -> GridError:
    return GridError(f"line {line}: a Moving AI map has {wanted} here, not {text.strip()[:40]!r}")
