"""What the approver means by the words that they type."""
