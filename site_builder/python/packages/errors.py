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


def not_pure(chain: tuple[str, ...]) -> PackageError:
    return PackageError(
        f"{describe(chain)} has no pure-Python wheel: it holds compiled code, "
        "or is published as source only.",
        "Only pure Python can be shipped to the browser. Use another package or version.",
    )
