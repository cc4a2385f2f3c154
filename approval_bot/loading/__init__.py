"""From approved to loaded: connecting hosts, load proofs, their queues, and drift."""
