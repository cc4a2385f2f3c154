"""Holds later code to the release, cbb504e: what it stored opens, and its interface keeps working.

data/ is what that commit wrote and offered (see record.py), and never changes. These tests use only
the command, HTTP and the chat, and assert no wording. Never weaken them.
"""
