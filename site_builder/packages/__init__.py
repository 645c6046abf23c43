"""The pure-Python packages that articles name, for the build and for the browser."""

from site_builder.packages.errors import PackageError
from site_builder.packages.store import Notice, Packages, resolve

__all__ = ["Notice", "PackageError", "Packages", "resolve"]
