"""The small panels around a picture, and their layout."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from .marks import Worded, display
from .picture import Picture
from .scene import TEXT, Element, Panel, Scene, escape
from .tones import tone_class

SIGNS = tuple("▲▼■◆●★")  # One of these at the start of a meaning stands in for the swatch.


@contextmanager
def _container(kind: str) -> Iterator[Element]:
    scene = Scene.current()
    outer = scene.container
    scene.container = outer.add("div", {"class": kind})
    try:
        yield scene.container
    finally:
        scene.container = outer


@contextmanager
def row() -> Iterator[None]:
    """Panels made inside stand side by side, and stack on a narrow screen."""
    panels = Scene.current().panels
    before = len(panels)
    with _container("row") as element:
        yield
    # Classes, because CSS that looked inside with :has() would be rechecked at every change.
    pictures = sum(isinstance(panel, Picture) for panel in panels[before:])
    aside = any(child.attributes["class"] == "column narrow" for child in element.children)
    element.attributes["class"] = f"row pictures-{min(pictures, 3)}{' aside' * aside}"


def column(*, narrow: bool = False) -> AbstractContextManager[object]:
    """Panels made inside share one place in a row."""
    return _container("column narrow" if narrow else "column")


class Legend(Panel):
    """What the tones mean: `Legend(open="In the queue", lines={"path": "Path"})`."""

    def __init__(self, *, lines: Mapping[str, str] | None = None, **tones: str) -> None:
        super().__init__("ul", "legend")
        for kind, entries in (("swatch", tones), ("swatch rule", lines or {})):
            for tone, meaning in entries.items():
                sign = tone if tone in ("g", "h", "f") else ""
                if meaning.startswith(SIGNS):
                    sign, meaning = meaning[0], meaning[1:].strip()
                look = f"{'sign' if sign else kind} {tone_class(tone)}"
                sample = f'<span class="{look}">{sign}</span>'
                self._body.add("li", {}).inner = sample + escape(meaning)


class Readout(Panel):
    """Named values, as in `readout["Swaps"] += 1`. With no `names`, any can be added as you go."""

    def __init__(self, *names: str, title: str = "", code: bool = False) -> None:
        super().__init__("dl", "readout variables" if code else "readout", title)
        self._marks: dict[str, Worded] = {}
        self._values: dict[str, Any] = {}
        self._names = names
        for name in names:
            self[name] = None

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: object) -> None:
        if name not in self._marks:
            if self._names and name not in self._names:
                raise ValueError(f"This readout has {', '.join(self._names)}, but no {name}")
            pair = self._body.add("div", {})
            pair.add("dt", {TEXT: name})
            self._marks[name] = Worded(pair, "dd", "value", "ink", {})
        self._values[name] = value
        self._marks[name].text = display(value)

    def paint(self, name: str, tone: str) -> None:
        self._marks[name].tone = tone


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
