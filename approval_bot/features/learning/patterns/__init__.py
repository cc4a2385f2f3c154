"""Events with one cause form a pattern, and each pattern gets a verdict."""
