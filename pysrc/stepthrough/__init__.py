"""The demo toolkit: everything that an article's Python needs to draw and narrate steps.

The names are those of `public.py`. They load on first use, because the generator imports the
protocol and the catalogue from here for every build, and has no use for the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:

    def __getattr__(name):
        return getattr(import_module(f"{__name__}.public"), name)

    def __dir__():
        return __getattr__("__all__")
