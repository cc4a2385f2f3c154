"""What sending a message and sending its files have in common."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.route import RouteDown, TooFast
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.delivery.route_health import LONGEST_HICCUP
from approval_bot.gateway.views import card, notices
from approval_bot.store.outbox import Owed

SHORT_WAIT = 30.0
"""Up to so many seconds, "too many requests" is simply waited out."""


class Recorder:
    """Until a result is written nothing more is sent, or a full disk would repeat a message."""

    def __init__(self) -> None:
        self._unwritten: Callable[[], Awaitable[None]] | None = None

    async def write(self, result: Callable[[], Awaitable[None]]) -> None:
        self._unwritten = result
        await result()
        self._unwritten = None

    async def catch_up(self) -> None:
        if self._unwritten:
            await self.write(self._unwritten)


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """A server that answers a byte at a time meets no time-out of the HTTP client's."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        remedy = "Check the connection and any proxy."
        raise RouteDown("Sending a message takes too long.", remedy, passing=True) from None


def as_fault(failure: RouteDown | TooFast) -> RouteDown:
    if isinstance(failure, RouteDown):
        return failure
    return RouteDown(
        "Telegram says that this bot sends too many requests, and makes it wait.",
        "It goes on by itself. If this comes back, another program is using the same token.",
        passing=failure.seconds < LONGEST_HICCUP.total_seconds(),
    )


async def draw(gateway: Gateway, owed: Owed, proposal: Proposal | None, *, new: bool) -> Message:
    if proposal is None or (owed.message and proposal.status is Status.PENDING):
        assert owed.message
        return owed.message
    if owed.message:
        return card.outcome(proposal, gateway.now())
    try:
        return await cards.draw(gateway, proposal, new=new)
    except (Refused, OSError) as error:
        return notices.card_unshowable(proposal, explain(error))
