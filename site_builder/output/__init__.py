"""The only code that touches the output folder."""

from site_builder.output.staging import Output

__all__ = ["Output"]
