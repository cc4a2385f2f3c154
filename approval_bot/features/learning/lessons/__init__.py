"""From a pattern worth acting on to a proposal."""
