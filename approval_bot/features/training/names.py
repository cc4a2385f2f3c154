"""Training's kinds of proposal and of task."""

CURRICULUM = "curriculum"
NOTE = "training-note"
DESIGN = "design"
TRAINING = "training"
"""The kind of the task that an approved curriculum starts."""
MEMORY = "MEMORY.md"
