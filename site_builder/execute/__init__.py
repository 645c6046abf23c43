"""From an article's tree to its answers, by way of the kernel."""
