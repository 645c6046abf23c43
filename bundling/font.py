"""The math font, in two files. Most pages need only the first."""

from collections.abc import Set
from io import BytesIO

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
    # Browsers stretch only the signs of a family's first file.
    stretching = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    common = {code for code, glyph in glyphs.items() if glyph in stretching}
    common.update(*COMMON_BLOCKS.values())
    return {"math-common.woff2": _only(common), "math-rare.woff2": _only(glyphs.keys() - common)}


def _only(characters: Set[int]) -> bytes:
    font, subsetter, file = whole_font(), Subsetter(), BytesIO()
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(file)
    return file.getvalue()
