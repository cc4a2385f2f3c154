"""Putting approved changes in place, and knowing what is there."""
