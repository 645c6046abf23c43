"""`python -m site_builder`, which is the `stepthrough` command."""


def main() -> None:
    # Worker processes import this module again, and should not pay for the command line.
    from site_builder.cli import app

    # On Windows, Click would otherwise take the star in `new "A*"` for a wildcard.
    app(prog_name="stepthrough", windows_expand_args=False)


if __name__ == "__main__":
    main()
