"""SVG pictures: shapes, lines, arrows and text."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

from ..catalogue import say
from ..core.marks import Mark, Worded, display, encode_key, number
from ..core.scene import TEXT, Element, Panel
from .layout.boxes import Point as Point
from .legibility import keep_legible

ARROWHEAD = 9
FAR = 10**6  # Off any picture. Browsers ignore a move that is much further.


class Style(TypedDict, total=False):
    """The options that every drawing method takes."""

    tone: str
    solid: bool  # Fill with the tone's strong colour.
    hollow: bool  # No fill.
    dashed: bool
    stroke: float
    opacity: float
    fine: bool  # Detail that a narrow screen leaves out.
    key: Any  # Marks with equal keys light up together, and gestures report it.
    follows: Any  # Pointing here also lights the mark with this key, and so on back.
    label: str  # What a screen reader says. With a key, it makes a stop for the arrow keys.
    grab: bool  # A handle: a finger that starts here drags instead of scrolling.


class Shape(Mark):
    __slots__ = ("_origin",)

    def __init__(
        self,
        parent: Element,
        tag: str,
        kind: str,
        origin: Point,
        attributes: dict[str, str | None],
        style: Style,
    ) -> None:
        tone = "ink" if tag == "text" else "plain"
        options: dict[str, Any] = style  # type: ignore[assignment]
        for name, value in options.items():
            if name == "tone":
                tone = value
            elif name in ("key", "follows"):
                attributes[f"data-{name}"] = None if value is None else encode_key(value)
            elif name == "label":
                attributes["data-label"] = value
            elif name in ("solid", "hollow", "dashed", "fine", "grab"):
                kind += f" {name}" if value else ""
            elif name in ("stroke", "opacity"):
                attributes["stroke-width" if name == "stroke" else name] = number(value)
            else:
                allowed = ", ".join(Style.__annotations__)
                raise TypeError(f"Unknown drawing option {name!r}. The options are {allowed}")
        super().__init__(parent, tag, kind, tone, attributes)
        self._origin = origin

    def _not_assignable(self, value: object) -> None:
        raise AttributeError("A shape changes by its tone, visible, and move_to(x, y)")

    x = y = color = colour = fill = property(fset=_not_assignable)

    def move_to(self, x: float, y: float) -> None:
        """Glide to a new place, given as it was when the shape was drawn."""
        across, down = x - self._origin[0], y - self._origin[1]
        if not abs(across) + abs(down) < FAR:
            if math.isnan(across) or math.isnan(down):
                raise ValueError(f"A shape cannot move to ({x}, {y})")
            across, down = (max(-FAR, min(each, FAR)) for each in (across, down))
        self._element.set("transform", f"translate({number(across)} {number(down)})")


class Text(Shape, Worded):
    __slots__ = ()


class Rect(Shape):
    __slots__ = ()

    def resize(self, width: float, height: float) -> None:
        self._element.set("width", number(max(0, width)))
        self._element.set("height", number(max(0, height)))


class Line(Shape):
    __slots__ = ()

    def redraw(self, *points: Point) -> None:
        """Run through other points."""
        self._element.attributes["data-redrawn"] = ""  # So that it glides, at every step.
        self._element.set("d", path_through(points, arrow="arrow" in self._kind))


def path_through(points: Iterable[Point], *, arrow: bool = False) -> str:
    points = list(points)
    if not points:
        return ""
    try:
        path = "M" + " ".join([f"{number(x)},{number(y)}" for x, y in points])
    except (TypeError, ValueError):
        raise TypeError("Give each point as its own (x, y), as in line((0, 0), (5, 5))") from None
    if arrow and len(points) > 1:
        (from_x, from_y), (x, y) = points[-2:]
        angle = math.atan2(y - from_y, x - from_x)
        left, right = (
            (x - ARROWHEAD * math.cos(angle + turn), y - ARROWHEAD * math.sin(angle + turn))
            for turn in (0.45, -0.45)
        )
        path += path_through([left, (x, y), right])
    return path


class Layer:
    """A surface to draw on. Later shapes cover earlier ones; y grows downwards."""

    _surface: Element

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        radius: float = 0,
        **style: Unpack[Style],
    ) -> Rect:
        box: dict[str, str | None] = {
            "x": number(x),
            "y": number(y),
            "width": number(max(0, width)),
            "height": number(max(0, height)),
        }
        if radius:
            box["rx"] = number(radius)
        return Rect(self._surface, "rect", "shape", (x, y), box, style)

    def circle(self, x: float, y: float, radius: float, **style: Unpack[Style]) -> Shape:
        disc: dict[str, str | None] = {"cx": number(x), "cy": number(y), "r": number(radius)}
        return Shape(self._surface, "circle", "shape", (x, y), disc, style)

    def polygon(self, *points: Point, **style: Unpack[Style]) -> Shape:
        outline = path_through(points) + "Z" if points else ""
        return Shape(self._surface, "path", "shape", (0, 0), {"d": outline}, style)

    def line(self, *points: Point, **style: Unpack[Style]) -> Line:
        return Line(self._surface, "path", "line", (0, 0), {"d": path_through(points)}, style)

    def arrow(self, *points: Point, **style: Unpack[Style]) -> Line:
        path = path_through(points, arrow=True)
        return Line(self._surface, "path", "line arrow", (0, 0), {"d": path}, style)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float = 15,
        anchor: str = "middle",
        *,
        halo: bool = False,
        **style: Unpack[Style],
    ) -> Text:
        """Text centred on `y`. A halo keeps it readable on top of lines."""
        if anchor not in ("start", "middle", "end"):
            raise ValueError(f"Unknown anchor {anchor!r}. The anchors are start, middle, end")
        words: dict[str, str | None] = {
            "x": number(x),
            "y": number(y + 0.35 * size),  # Browsers disagree about dominant-baseline.
            "font-size": number(size),
            "text-anchor": None if anchor == "middle" else anchor,
            TEXT: display(text),
        }
        return Text(self._surface, "text", "words halo" if halo else "words", (x, y), words, style)

    def group(self, x: float = 0, y: float = 0, **style: Unpack[Style]) -> Group:
        """A layer with its origin at (x, y), which moves, hides and is pointed at as one."""
        group = Group(self._surface, "g", "group", (0, 0), {}, style)
        group._surface = group._element
        if x or y:
            group.move_to(x, y)
        return group


class Group(Shape, Layer):
    pass


class Picture(Panel, Layer):
    """A drawing of `width` by `height` units of `zoom` pixels each, which shrinks to fit.

    `label` describes it to a screen reader. `nudge` is how far Shift and an arrow key drag.
    """

    _growth = 1.4  # How much its smallest text may be enlarged on a phone.
    _least_height = 0.0

    def __init__(
        self,
        width: float,
        height: float,
        *,
        title: str = "",
        label: str = "",
        zoom: float = 1,
        nudge: float = 0,
    ) -> None:
        super().__init__("div", "picture", title)
        self.width, self.height = width, height
        self._surface = self._body.add(
            "svg",
            {
                "viewBox": f"0 0 {number(width)} {number(height)}",
                "width": number(width * zoom),
                "height": number(height * zoom),
                "text-anchor": "middle",
                "stroke-width": "1.5",
                "role": "img",
                "aria-label": label or title or say("picture.label"),
                "data-nudge": number(nudge or width / 40),
            },
        )

    def _finish(self, *, still: bool) -> None:
        self._least_height = keep_legible(self._body, self.width, self.height, self._growth)
        # CSS could count the panels below it, but miscounts while the page is still arriving.
        if self._element in self._scene.root.children[:-3]:
            self._element.attributes["data-crowded"] = ""

    def _accept_gestures(self) -> None:
        self._surface.attributes.update({"role": "application", "tabindex": "0"})
