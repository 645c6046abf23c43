"""Which names a site's files may have, so that the site is the same on every file system."""

import re
import unicodedata
from collections.abc import Iterator

from site_builder.problems import BuildError, Problem

RECORD = ".stepthrough-files"
LOCK = ".stepthrough-lock"
STAGING = ".stepthrough-staging"

_FORBIDDEN = re.compile(
    r"[\\\x00-\x1f\ud800-\udfff]|(^|/)(\.{0,2}|\.git)(/|$)|^\.stepthrough-", re.IGNORECASE
)
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ](/|$)|(^|/)(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(\.|/|$)', re.IGNORECASE
)


def suits_windows(uri: str) -> bool:
    return not _NOT_ON_WINDOWS.search(uri)


def is_allowed(uri: str) -> bool:
    """Whether `uri` stays inside the output, and clear of Git's files and our bookkeeping."""
    return not _FORBIDDEN.search(uri)


def folded(name: str) -> str:
    """The spelling shared by all names that macOS or Windows take for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def folders(uri: str) -> Iterator[str]:
    """The folders that hold `uri`, innermost first."""
    while uri := uri.rpartition("/")[0]:
        yield uri


class Names:
    """The names of one build's files and folders."""

    def __init__(self) -> None:
        # Folded name -> its spelling, whether it is a file, and the uri that brought it.
        self._taken: dict[str, tuple[str, bool, str]] = {}

    def claim(self, uri: str) -> None:
        if not is_allowed(uri):
            hint = "Rename it. Backslashes, control characters, `..` and `.git` are not allowed."
            raise BuildError(Problem(uri, 0, f"A site cannot hold a file named {uri!r}.", hint))
        if other := self.clash(uri):
            message = f"The site cannot hold both {other} and {uri}."
            hint = "Rename one. Names must differ by more than case, also from folders' names."
            raise BuildError(Problem(uri, 0, message, hint))
        for name in (uri, *folders(uri)):
            self._taken.setdefault(folded(name), (name, name == uri, uri))

    def clash(self, uri: str) -> str:
        """A claimed uri that cannot exist beside `uri`, or ""."""
        for name in (uri, *folders(uri)):
            if taken := self._taken.get(folded(name)):
                spelling, is_file, owner = taken
                return "" if (spelling, is_file) == (name, name == uri) else owner
        return ""
