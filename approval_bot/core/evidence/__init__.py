"""What the learning loop learns from: events, and the patterns that they form."""
