"""Changes that were made outside the gate."""
