"""Reading what an author wrote: settings, front matter, options and links."""
