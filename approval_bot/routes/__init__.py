"""The ways to the approver, and the commands that they share."""
