"""A run's finished pictures without their words, for the index and for social cards."""

from ..picture import Picture
from ..recording import Run
from ..scene import Element

MAX_PICTURES = 3
HEIGHT = 400
GAP = 30


def poster(run: Run) -> str:
    """The pictures side by side, as one SVG; "" if there are none."""
    pictures = [panel for panel in run.panels if isinstance(panel, Picture)][:MAX_PICTURES]
    if not pictures:
        return ""
    left, parts = 0, ""
    for picture in pictures:
        width = round(HEIGHT * picture.width / picture.height)
        place = f'x="{left}" width="{width}" height="{HEIGHT}"'
        view = picture._surface.attributes["viewBox"]
        parts += f'<svg {place} viewBox="{view}">{_shapes(picture._surface)}</svg>'
        left += width + GAP
    return f'<svg viewBox="0 0 {left - GAP} {HEIGHT}" stroke-width="1.5">{parts}</svg>'


def _shapes(parent: Element) -> str:
    parts = [parent.inner]
    for shape in parent.children:
        if shape.tag != "text" and shape.attributes.get("hidden") is None:
            looks = [(name, value) for name, value in shape.attributes.items() if value is not None]
            # Only labels and keys hold an author's text, and they are left out.
            kept = "".join(f' {name}="{value}"' for name, value in looks if "data-" not in name)
            parts.append(f"<{shape.tag}{kept}>{_shapes(shape)}</{shape.tag}>")
    return "".join(parts)
