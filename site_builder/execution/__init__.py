"""Running an article's Python at build time, and choosing what goes to the browser."""
