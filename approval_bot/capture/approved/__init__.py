"""What hooks put in front of an agent: only what was approved."""
