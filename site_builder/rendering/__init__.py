"""Writing pages, and the other files of a site."""
