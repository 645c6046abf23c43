"""`math`: a formula on a line of its own."""

from ..formulas import displayed
from .fence import Fence


def read(fence: Fence) -> str | None:
    return displayed(fence.source, fence.file, fence.line + 1) if fence.words == ["math"] else None
