"""Lessons that a model writes from a signal's evidence, within a small budget."""
