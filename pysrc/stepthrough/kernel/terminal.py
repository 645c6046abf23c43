"""Printed text as a terminal would show it: in colour, and with `\\r` starting the line afresh."""

import re

from ..core.scene import escape

CONTROL = re.compile(r"(\r|\n|\x1b\[[0-9;:?]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\))")
UNFINISHED = re.compile(r"\x1b(?:\[[0-9;:?]{0,40})?\Z")
COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
LOOKS = {1: "bold", 2: "dim", 3: "italic", 4: "underline", 9: "struck"}
ENDED_LOOKS = {22: ("bold", "dim"), 23: ("italic",), 24: ("underline",), 29: ("struck",)}
CUBE = (0, 95, 135, 175, 215, 255)


class Terminal:
    """`finished` collects markup that cannot change any more; `line` is the line being written."""

    def __init__(self) -> None:
        self.finished: list[str] = []
        self.line = ""
        self.length = 0  # Of the text in both.
        self.newlines = 0
        self._line_length = 0
        self._has_returned = False
        self._held = ""  # The start of a control sequence.
        self._looks: set[str] = set()
        self._colours = {"color": "", "background": ""}  # Each a name, or rgb().
        self._opening = ""

    def write(self, text: str) -> None:
        text, self._held = self._held + text, ""
        if "\x1b" in text and (unfinished := UNFINISHED.search(text)):
            text, self._held = text[: unfinished.start()], unfinished[0]
        for piece in CONTROL.split(text):
            if piece == "\n":
                self.line += "\n"
                self.length, self.newlines = self.length + 1, self.newlines + 1
                self.keep_line()
            elif piece == "\r":
                self._has_returned = True
            elif piece.startswith("\x1b[") and piece.endswith("m"):
                self._restyle([int(code or 0) for code in re.split("[;:?]", piece[2:-1][:60])])
            elif piece == "\x1b[2K" or (piece == "\x1b[K" and self._has_returned):
                self._clear_line()
            elif piece and not piece.startswith(("\x1b[", "\x1b]")):
                self._add(piece)

    def keep_line(self) -> None:
        """Nothing that is written later can replace the line so far."""
        self.finished.append(self.line)
        self.line, self._line_length, self._has_returned = "", 0, False

    def _add(self, text: str) -> None:
        if self._has_returned:
            self._clear_line()
        self.line += f"{self._opening}{escape(text)}</span>" if self._opening else escape(text)
        self._line_length += len(text)
        self.length += len(text)

    def _clear_line(self) -> None:
        self.length -= self._line_length
        self.line, self._line_length, self._has_returned = "", 0, False

    def _restyle(self, codes: list[int]) -> None:
        while codes:
            code = codes.pop(0)
            layer = "background" if code // 10 in (4, 10) else "color"
            if code == 0:
                self._looks, self._colours = set(), dict.fromkeys(self._colours, "")
            elif code in LOOKS:
                self._looks.add(LOOKS[code])
            elif code in ENDED_LOOKS:
                self._looks.difference_update(ENDED_LOOKS[code])
            elif code in (38, 48):
                self._colours[layer] = _extended(codes)
            elif code // 10 in (3, 4, 9, 10):
                self._colours[layer] = COLOURS[code % 10] if code % 10 < len(COLOURS) else ""
        classes, styles = [f"ansi-{look}" for look in sorted(self._looks)], ""
        for layer, colour in self._colours.items():
            if colour in COLOURS:
                classes.append(f"ansi-{colour}" if layer == "color" else f"ansi-on-{colour}")
            elif colour:
                styles += f"{layer}:{colour};"
        attributes = f' class="{" ".join(classes)}"' if classes else ""
        attributes += f' style="{styles}"' if styles else ""
        self._opening = attributes and f"<span{attributes}>"


def _extended(codes: list[int]) -> str:
    """Takes from `codes` a colour that is given as 2;R;G;B, or as 5;N from the palette of 256."""
    count = 4 if codes[:1] == [2] else 2
    _, *values = [*codes, 0, 0, 0, 0][:count]
    del codes[:count]
    if len(values) == 1:
        number = values[0] % 256
        if number < 16:
            return COLOURS[number % 8]
        cube = [CUBE[(number - 16) // place % 6] for place in (36, 6, 1)]
        values = cube if number < 232 else [8 + 10 * (number - 232)] * 3
    return f"rgb({','.join(map(str, values))})"
