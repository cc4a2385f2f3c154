"""Reading what users already have. Readers yield values and store nothing."""

from approval_bot.features.learning.sources.paths import read

__all__ = ["read"]
