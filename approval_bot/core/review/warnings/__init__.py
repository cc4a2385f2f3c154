"""What a reviewer should look at twice. An aid, not a guarantee: see docs/deciding.md."""

from approval_bot.core.bundle import Bundle
from approval_bot.core.review.warnings.contents import facts
from approval_bot.core.review.warnings.finding import Finding
from approval_bot.core.review.warnings.secrets import mask

__all__ = ["Finding", "facts", "mask", "narrow_grants", "scan"]


def scan(
    bundle: Bundle, previous: Bundle | None = None, approved: Bundle | None = None
) -> list[Finding]:
    """See `scanner.scan`. Its patterns take time to compile, and most commands scan nothing."""
    from approval_bot.core.review.warnings import scanner

    return scanner.scan(bundle, previous, approved)


def narrow_grants(bundle: Bundle) -> list[str]:
    """The named commands and files that a skill may run or change without asking."""
    from approval_bot.core.review.warnings import structure

    return structure.narrow_grants(bundle)
