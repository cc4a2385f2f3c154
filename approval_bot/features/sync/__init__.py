"""Closing the loop with another machine: the gateway's side, and in `machine/` the other."""
