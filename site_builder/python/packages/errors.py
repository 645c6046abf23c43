"""How this package reports failure. The caller knows the file and line."""


class PackageError(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message, self.hint = message, hint

    def __str__(self) -> str:
        return self.message


def describe(chain: tuple[str, ...]) -> str:
    """The last of a chain of dependencies, and how the article comes to need it."""
    return f"{chain[-1]} (needed by {' -> '.join(chain[:-1])})" if chain[1:] else chain[0]


def no_wheel(chain: tuple[str, ...], built: str = "") -> PackageError:
    """`built` is the version that Pyodide's distribution has, if any."""
    return PackageError(
        f"{describe(chain)} has no wheel for the browser: it is compiled for other systems, "
        "or is published as source only.",
        f"Pyodide has built version {built}; allow that one."
        if built
        else "Use another package or version.",
    )
