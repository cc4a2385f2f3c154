"""What users want to hold in later agent sessions: finding it, ranking it, asking about it."""
