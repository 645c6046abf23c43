"""What a browser gets in order to run Python, and the same Python for the build."""
