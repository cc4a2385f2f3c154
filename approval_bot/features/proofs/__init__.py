"""Visits to hosts: proving what loads, and reading their own queues."""
