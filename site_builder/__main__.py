"""`python -m site_builder`, which is the `stepthrough` command."""

import io
import sys

from site_builder.garbage import collect_seldom


def main() -> None:
    collect_seldom()
    # Worker processes import this module again, and should not pay for the command line.
    from site_builder.cli import app

    # Redirected output on Windows has a code page that cannot hold most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # On Windows, Click would otherwise take the star in `new "A*"` for a wildcard.
    app(prog_name="stepthrough", windows_expand_args=False)


if __name__ == "__main__":
    main()
