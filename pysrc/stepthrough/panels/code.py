"""A listing of code or pseudocode."""

from ..core.scene import TEXT, Panel


class Code(Panel):
    """A listing in which the lines at work are marked."""

    def __init__(self, source: str, *, title: str = "") -> None:
        super().__init__("ol", "listing", title)
        lines = source.strip("\n").rstrip().splitlines()
        margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        self._lines = [self._body.add("li", {TEXT: line[margin:]}) for line in lines]
        self._marked: tuple[int, ...] = ()

    def mark(self, *lines: int) -> None:
        """Mark these lines, counted from 1, and no others."""
        for line in lines:
            if not 1 <= line <= len(self._lines):
                raise ValueError(f"The listing has lines 1 to {len(self._lines)}, not {line}")
            self._lines[line - 1].set("class", "marked last" if line == lines[-1] else "marked")
        for line in self._marked:
            if line not in lines:
                self._lines[line - 1].set("class", None)
        self._marked = lines
        self._body.set("class", "body marking" if lines else "body")
