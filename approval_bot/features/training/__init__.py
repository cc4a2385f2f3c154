"""Trains an OpenClaw agent: an approved curriculum, a trainer, and a separate evaluator."""
