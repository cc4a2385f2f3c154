"""Getting cards, the digest and alerts to the approver."""
