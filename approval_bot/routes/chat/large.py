"""A command that would read a large skill leaves the bot, and is run again in a child process."""

from approval_bot.core.proposal import Installed, Proposal
from approval_bot.gateway.context import Gateway
from approval_bot.store import bundles


class NeedsChild(Exception):
    """What the command did so far is rolled back."""


async def leave_if_large(gateway: Gateway, subject: Proposal | Installed) -> None:
    """The child runs it outside a transaction, so what follows must be safe to repeat."""
    if gateway.is_in_child:
        return
    if isinstance(subject, Proposal):
        is_large = await bundles.any_large(gateway.db, subject.id)
    else:
        is_large = await gateway.features.kinds[subject.kind].is_large(gateway, subject)
    if is_large:
        raise NeedsChild
