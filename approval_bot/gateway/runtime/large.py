"""A chat command that would read a large skill stops, and becomes a task for a child process."""

import asyncio

from approval_bot.core.proposal import Installed, Proposal
from approval_bot.gateway.context import Gateway
from approval_bot.store import bundles, tasks

_LONGEST_WAIT = 0.2


class NeedsChild(Exception):
    """What the command did so far is rolled back. Its arguments name what it may change."""


async def leave_if_large(
    gateway: Gateway, *subjects: Proposal | Installed, only_reads: bool = False
) -> None:
    """What follows must do its slow work before it writes, since from then on taps wait for it."""
    if not gateway.is_in_child and any([await _is_large(gateway, each) for each in subjects]):
        raise NeedsChild(*(each.name for each in subjects if not only_reads))


async def leave_if_busy(gateway: Gateway, *locks: str) -> None:
    """A command that waits must not be overtaken, and a lock's holder may keep the chat waiting."""
    if not gateway.is_in_child and await tasks.waiting_commands(gateway.db):
        raise NeedsChild
    try:
        async with asyncio.timeout(None if gateway.is_in_child else _LONGEST_WAIT):
            for name in locks:
                async with gateway.lock(name):
                    pass
    except TimeoutError:
        raise NeedsChild from None


async def _is_large(gateway: Gateway, subject: Proposal | Installed) -> bool:
    if isinstance(subject, Proposal) and await bundles.any_large(gateway.db, subject.id):
        return True
    kind = gateway.features.kinds[subject.kind]
    on = [each for each in await gateway.targets() if each.name in subject.targets]
    return any([await kind.is_large(gateway, subject.name, each) for each in on])
