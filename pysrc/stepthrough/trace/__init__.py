"""Following plain Python as it runs."""
