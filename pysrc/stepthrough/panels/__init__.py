"""The things that a demo shows, one file to a panel."""
