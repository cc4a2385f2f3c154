"""What a reviewer should look at twice. An aid, not a guarantee: see docs/warnings.md."""

from approval_bot.core.warnings.contents import facts
from approval_bot.core.warnings.finding import Finding
from approval_bot.core.warnings.scanner import scan
from approval_bot.core.warnings.secrets import mask

__all__ = ["Finding", "facts", "mask", "scan"]
