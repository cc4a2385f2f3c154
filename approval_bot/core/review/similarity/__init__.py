"""Proposals that say the same thing as a known one, or the opposite.

This is generous, since the approver reads what it finds. `words` is the strict use of the same
`vocabulary`.
"""

from approval_bot.core.review.similarity.search import Known, Likeness, look_alikes
from approval_bot.core.review.similarity.stance import opposite

__all__ = ["Known", "Likeness", "look_alikes", "opposite"]
