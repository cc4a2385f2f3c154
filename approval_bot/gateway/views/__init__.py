"""All that a person reads, built by pure functions."""
