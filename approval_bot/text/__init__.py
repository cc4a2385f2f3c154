"""Redacting and scrubbing outside text, with so few imports that an agent's turn can do it."""
