"""A fence as it was typed."""

from msgspec import Struct

from site_builder.problems import BuildError, Problem


class Fence(Struct, frozen=True):
    words: list[str]  # After the opening backticks.
    source: str
    file: str
    line: int

    def mistake(self, message: str, hint: str = "") -> BuildError:
        return BuildError(Problem(self.file, self.line, message, hint))

    def misspelt(self, meant: str) -> BuildError:
        """For a typo that would quietly give plain code."""
        typed = " ".join(self.words[:2])
        return self.mistake(f"{typed} is not a kind of fence.", f"Did you mean {meant}?")
