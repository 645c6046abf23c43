"""The Stepthrough generator and its command. Runs on the author's machine only."""
