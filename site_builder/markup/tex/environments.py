"""Environments that math-core lacks, as the nearest that it has."""

import re
from dataclasses import dataclass

from .tokens import Tokens, joined, split

NUMBERED = ("equation", "align", "gather", "multline")
NEAREST = {
    **dict.fromkeys(("eqnarray", "alignat", "xalignat", "flalign"), "align"),
    **dict.fromkeys(("split", "alignedat"), "aligned"),
    **dict.fromkeys(("displaymath", "math"), "equation*"),
    "multlined": "gathered",
    "tabular": "array",
}
WITHIN_A_FORMULA = {
    "align": "aligned",
    **dict.fromkeys(("equation", "gather", "multline"), "gathered"),
}

FOLLOWED = re.compile(r"(\s*\\begin\{(\w+\*?)\}.*?)(?:\\\\\s*)?(\\end\{\2\})(\s*\S.*)", re.DOTALL)


@dataclass
class Environment:
    typed: str
    name: str
    columns: str = ""
    cells: int = 0  # How many have ended in this row.
    most_cells: int = 0

    @property
    def begin(self) -> str:
        return rf"\begin{{{self.name}}}" + (self.columns and f"{{{self.columns}}}")

    @property
    def end(self) -> str:
        return rf"\end{{{self.name}}}"

    @property
    def shuns_empty_rows(self) -> bool:
        """One would get a number of its own, or cut the rules between the columns."""
        return self.name in NUMBERED or "|" in self.columns

    def separator(self, token: str) -> str:
        self.cells = self.cells + 1 if token == "&" else 0
        self.most_cells = max(self.most_cells, self.cells)
        is_spare = self.typed.startswith("eqnarray") and self.cells == 2
        has_no_columns = self.name.startswith(("gather", "equation", "multline"))
        return "" if token == "&" and (is_spare or has_no_columns) else token


def read_environment(tokens: Tokens, *, may_number: bool) -> Environment:
    """What follows a `\\begin`."""
    typed = tokens.word()
    stem = typed.rstrip("*")
    name = NEAREST.get(stem, stem)
    if not may_number:
        name = WITHIN_A_FORMULA.get(name.rstrip("*"), name)
    if name in NUMBERED and typed != stem:
        name += "*"
    if (option := tokens.option()) is not None and "".join(option) not in set("tbclr"):
        tokens.put(["[", *option, "]"])
    if stem == "smallmatrix":
        return Environment(typed, "subarray", "c")
    if stem.endswith("at"):
        tokens.argument()
    return Environment(typed, name, _columns(tokens.word()) if name.endswith("array") else "")


def with_ending_inside(tokens: list[str]) -> list[str]:
    """These environments fill the line, which would push a full stop after them out of sight."""
    found = FOLLOWED.match(joined(tokens)) if r"\end" in tokens else None
    if not found or r"\begin" in found[4]:
        return tokens
    stem = found[2].rstrip("*")
    if NEAREST.get(stem, stem) not in NUMBERED:
        return tokens
    return split(f"{found[1]} {found[4]}{found[3]}")


def _columns(typed: str) -> str:
    typed = re.sub(r"\*\{?([0-9]{1,2})\}?\{([^{}]*)\}", lambda m: m[2] * int(m[1]), typed)
    typed = re.sub(r"([@!<>pmb])\{[^{}]*\}", lambda m: "l" * m[1].isalpha(), typed)
    kept = re.sub(r"[^lcr|:]", "", typed)
    return kept if kept.strip("|:") else "c"
