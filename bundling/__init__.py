"""Fills site_builder/bundled/ with the browser code and the Python runtime. Not in the wheel."""

from bundling.deno import npm_folder
from bundling.steps import bundle

__all__ = ["bundle", "npm_folder"]
