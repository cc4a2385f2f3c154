"""Proposals that say the same thing as a known one, or the opposite."""

from approval_bot.core.review.similarity.search import Known, Likeness, look_alikes
from approval_bot.core.review.similarity.stance import opposite

__all__ = ["Known", "Likeness", "look_alikes", "opposite"]
