"""What an author wrote: files, settings and front matter."""
