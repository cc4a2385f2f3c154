"""Guards: checks that stop a tool call before it runs, and say what to do instead."""
