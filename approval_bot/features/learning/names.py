"""The names by which the rest of the program knows the loop."""

ROUTE = "learning"
"""The route of every proposal that the loop makes."""

READING = "reading events"
"""The subject of the trouble that is on record while a source cannot be read."""
