"""A newly connected host's whole history is read at once, and brings the first cards."""
