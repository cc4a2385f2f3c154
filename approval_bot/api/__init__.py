"""The optional HTTP API, and the side of it that runs on an agent's machine."""
