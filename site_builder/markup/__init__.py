"""An article's Markdown to a tree. Start at `converter.py`."""
