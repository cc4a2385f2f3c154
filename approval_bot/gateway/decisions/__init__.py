"""What the approver can decide."""
