"""How a proposal arrives, and what its proposer can read back."""
