"""The learning loop: events become patterns, signals and proposals."""
