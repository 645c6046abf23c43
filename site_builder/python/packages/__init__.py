"""The packages that articles name, chosen once for the Python that runs them."""

from site_builder.python.packages.errors import PackageError
from site_builder.python.packages.store import Notice, Packages, resolve

__all__ = ["Notice", "PackageError", "Packages", "resolve"]
