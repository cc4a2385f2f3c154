"""The learning loop: events become patterns, habits and proposals."""
