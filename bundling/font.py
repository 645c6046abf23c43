"""The math font, in two files. Most pages need only the first."""

from collections.abc import Set
from io import BytesIO
from itertools import pairwise

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from bundling.deno import npm_folder

COMMON_BLOCKS = {
    "Latin": range(0x20, 0x100),
    "accents": range(0x2C6, 0x339),
    "Greek": range(0x391, 0x3F6),
    "spaces, dots and primes": range(0x2000, 0x2065),
    "letters, such as the sets of numbers": range(0x2100, 0x2150),
    "arrows": range(0x2190, 0x21D6),
    "operators": range(0x2200, 0x2300),
    "pieces of brackets": range(0x239B, 0x23B8),
    "bold and italic Latin": range(0x1D400, 0x1D468),
    "italic Greek": range(0x1D6E2, 0x1D71C),
}


def whole_font() -> TTFont:
    """It has every character, though its name says Latin."""
    file = npm_folder("@fontsource/stix-two-math") / "files/stix-two-math-latin-400-normal.woff2"
    return TTFont(file, recalcTimestamp=False)


def cut_font() -> dict[str, bytes]:
    font = whole_font()
    glyphs, variants = font.getBestCmap(), font["MATH"].table.MathVariants
    # Browsers stretch only the signs of the file that has the space.
    stretching = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    common = {code for code, glyph in glyphs.items() if glyph in stretching}
    common.update(*COMMON_BLOCKS.values())
    return {
        "math-common.woff2": _only(common),
        "math-rare.woff2": _only(glyphs.keys() - common),
        "math-font.css": _rules().encode(),
    }


def _rules() -> str:
    """Browsers look in the last file first. Without the gaps, Firefox fetches the other anyway."""
    blocks = [*COMMON_BLOCKS.values(), range(0x110000, 0x110000)]
    gaps = ",".join(f"U+{low.stop:X}-{high.start - 1:X}" for low, high in pairwise(blocks))
    face = '@font-face { font-family: "Stepthrough Math"; font-display: swap;'
    return (
        f'{face} src: url("math-rare.woff2") format("woff2"); unicode-range: {gaps} }}\n'
        f'{face} src: url("math-common.woff2") format("woff2") }}\n'
    )


def _only(characters: Set[int]) -> bytes:
    font, subsetter, file = whole_font(), Subsetter(), BytesIO()
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(file)
    return file.getvalue()
