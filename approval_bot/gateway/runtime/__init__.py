"""Background work, and the supervisor that keeps it going."""
