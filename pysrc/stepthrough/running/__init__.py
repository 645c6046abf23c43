"""Running an author's or a reader's code, the same way in the build and in the browser."""
