"""Targets that are git repositories."""
