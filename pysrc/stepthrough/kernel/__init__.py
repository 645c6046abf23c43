"""Runs an author's or a reader's code. The build and the browser send it the same actions."""
