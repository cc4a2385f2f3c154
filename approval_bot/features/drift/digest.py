"""What the digest says of changes made outside the gate."""

from approval_bot.core.message import Message
from approval_bot.features.drift import views, watching
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.store import drifts


async def undecided(gateway: Gateway, edition: Edition) -> Message | None:
    if edition.sending:
        await watching.look_apart(gateway)
    waiting = await drifts.waiting(gateway.db)
    return views.undecided(waiting) if waiting else None


async def noted(gateway: Gateway, edition: Edition) -> Message | None:
    quiet = await drifts.noted_since(gateway.db, edition.since)
    return views.noted(quiet) if quiet else None
