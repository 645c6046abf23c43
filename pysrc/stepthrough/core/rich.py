"""Objects that can show themselves, by Jupyter's conventions.

The HTML is the object's own. Whatever puts it in a page must pass it through the allowed list.
"""

import io
import re
import sys
from binascii import b2a_base64
from collections.abc import Iterator
from typing import Any

from ..catalogue import say
from .scene import escape

# In order of preference.
METHODS = {
    "text/html": "_repr_html_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
SVG_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'
PIXELS_PER_INCH = 96
SHARPNESS = 2


def is_plot(value: object) -> bool:
    """Whether it is a Matplotlib figure. Asking must not import the library."""
    figures = sys.modules.get("matplotlib.figure")
    return figures is not None and isinstance(value, figures.Figure)


def rich_markup(value: object, label: str = "") -> str | None:
    """None for an object that has no better form than its `repr`."""
    inner = _plot(value, label) if is_plot(value) else next(_forms(value, label), None)
    return None if inner is None else f'<div class="rich">{inner}</div>'


def _forms(value: object, label: str) -> Iterator[str]:
    bundle = _called(value, "_repr_mimebundle_", include=None, exclude=None)
    for kind, method in METHODS.items():
        data = (
            bundle[kind] if isinstance(bundle, dict) and kind in bundle else _called(value, method)
        )
        if isinstance(data, str) and kind == "text/html":
            yield data
        elif isinstance(data, str | bytes) and kind != "text/html":
            yield _image(kind, data, label or say("figure.label"))


def _called(value: object, method: str, **options: object) -> Any:
    # On the type, so that neither a class nor an object that answers to any name is taken in.
    if not callable(getattr(type(value), method, None)):
        return None
    result = getattr(value, method)(**options)
    return result[0] if isinstance(result, tuple) else result  # The second part is metadata.


def _plot(figure: Any, label: str) -> str:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=PIXELS_PER_INCH * SHARPNESS, bbox_inches="tight")
    data = png.getvalue()
    width, height = (int.from_bytes(data[at : at + 4]) // SHARPNESS for at in (16, 20))
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    described = label or "; ".join(filter(None, titles)) or say("figure.label")
    return _image("image/png", data, described, f' width="{width}" height="{height}"')


def _image(kind: str, data: str | bytes, label: str, size: str = "") -> str:
    """As an image, even SVG can run no script and load nothing."""
    if kind == "image/svg+xml":
        text = data if isinstance(data, str) else data.decode()
        data = re.sub(
            r"<svg(?![^>]*\sxmlns=)", f"<svg{SVG_NAMESPACE}", text.strip(), count=1
        ).encode()
    # In a bundle, the other kinds are base64 already.
    encoded = "".join(data.split()) if isinstance(data, str) else b2a_base64(data).decode().strip()
    return f'<img src="data:{kind};base64,{escape(encoded)}" alt="{escape(label)}"{size}>'
