"""Connecting a host, and the targets that its agents read."""
