"""`python -m site_builder`, which is the `stepthrough` command."""


def main() -> None:
    # Worker processes import this module again, and should not pay for the command line.
    from site_builder.cli import app

    app(prog_name="stepthrough")


if __name__ == "__main__":
    main()
