"""Send what the outbox owes. It sends and then records, so a crash repeats and never loses."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.route import Route, RouteDown, TooFast, Undeliverable
from approval_bot.core.times.backoff import pause_after
from approval_bot.core.times.schedule import within
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards, route_health
from approval_bot.gateway.delivery.route_health import Side
from approval_bot.gateway.views import card, notices
from approval_bot.store import outbox
from approval_bot.store.outbox import Owed

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 30.0
LONGEST_HICCUP = 120.0
"""How long a passing failure may last before it counts as an outage. A waking laptop needs it."""


class Courier:
    def __init__(self, route: Route) -> None:
        self.route = route
        self._failures = 0
        self._failing_since: float | None = None
        self._must_check = True
        self._has_worked = False
        self._unrecorded: Callable[[], Awaitable[None]] | None = None

    async def step(self, gateway: Gateway) -> bool:
        if self._unrecorded:
            await self._record(self._unrecorded)
        self._must_check |= gateway.retry.is_set()
        gateway.retry.clear()
        try:
            return await self._work(gateway)
        except TooFast as limit:
            await asyncio.sleep(limit.seconds)
        except RouteDown as down:
            await self._failed(gateway, down)
        return True

    async def flush(self, gateway: Gateway) -> None:
        """Send the messages that are owed now, and no new cards. A failure is the caller's."""
        while owed := await outbox.next_owed(gateway.db):
            await self.route.ready()
            try:
                await self._deliver(gateway, owed)
            except TooFast as limit:
                await asyncio.sleep(limit.seconds)

    async def _work(self, gateway: Gateway) -> bool:
        if checked := self._must_check:
            await self.route.check()
            self._must_check = False
        owed = await outbox.next_owed(gateway.db)
        if owed is None and not checked:
            return False
        if owed:
            await self.route.ready()
            # Something more urgent may have come up while we waited our turn.
            if owed := await outbox.next_owed(gateway.db):
                await self._deliver(gateway, owed)
        # A check can pass where a send fails, so it proves the route only if nothing is owed.
        if owed is None or not owed.place:
            self._failures, self._failing_since, self._has_worked = 0, None, True
            await route_health.report(gateway, Side.SENDING, None)
        return True

    async def _failed(self, gateway: Gateway, down: RouteDown) -> None:
        self._must_check = self._must_check or await outbox.next_owed(gateway.db) is None
        self._failing_since = self._failing_since or time.monotonic()
        lasted = time.monotonic() - self._failing_since
        if (
            not down.passing
            or lasted >= LONGEST_HICCUP
            or (self._failures and not self._has_worked)
        ):
            await route_health.report(gateway, Side.SENDING, down, lasted)
        self._failures += 1
        with suppress(TimeoutError):
            await asyncio.wait_for(
                gateway.retry.wait(), pause_after(self._failures, FIRST_PAUSE, LONGEST_PAUSE)
            )

    async def _deliver(self, gateway: Gateway, owed: Owed) -> None:
        proposal = await gateway.proposal(owed.proposal) if owed.proposal else None
        settled = proposal and proposal.status is not Status.PENDING
        if settled and owed.address is None and not owed.asked_for:
            await outbox.discard_unchanged(gateway.db, owed)  # It may just have been reopened.
            return
        try:
            await self._send(gateway, owed, await _draw(gateway, owed, proposal))
        except (RouteDown, TooFast, sqlite3.Error, OSError):
            raise
        except Exception as error:
            # One message that can never be sent must not hold up all those behind it.
            is_bug = not isinstance(error, Undeliverable)
            log.warning("A message could not be delivered: %s", error, exc_info=is_bug)
            await self._record(partial(_give_up, gateway, owed))

    async def _record(self, write: Callable[[], Awaitable[None]]) -> None:
        """Until this is written nothing more is sent, or a full disk would repeat a message."""
        self._unrecorded = write
        await write()
        self._unrecorded = None

    async def _send(self, gateway: Gateway, owed: Owed, message: Message) -> None:
        address = owed.address
        if address is None:
            quiet = owed.silent or within(gateway.now(), gateway.settings.quiet_hours)
            address = await self.route.send(
                replace(message, silent=message.silent or quiet), owed.place
            )
        else:
            await self.route.edit(address, message)
        files = message.attachments[owed.attached :]
        progress = partial(outbox.progress, gateway.db, owed.id, address, message.on_reply)
        for count, attachment in enumerate(files, owed.attached):
            await self._record(partial(progress, count))
            await self.route.ready()
            try:
                await self.route.attach(address, attachment)
            except Undeliverable as error:
                await gateway.post(notices.file_refused(attachment.name, str(error)))

        async def finish() -> None:
            async with gateway.db.transaction():
                await progress(owed.attached + len(files))
                await outbox.sent(gateway.db, owed)

        await self._record(finish)


async def _draw(gateway: Gateway, owed: Owed, proposal: Proposal | None) -> Message:
    if proposal is None or (owed.message and proposal.status is Status.PENDING):
        assert owed.message
        return owed.message
    if owed.message:
        return card.outcome(proposal, gateway.now())
    try:
        return await cards.draw(gateway, proposal, new=owed.sent_version == 0)
    except (Refused, OSError) as error:
        return notices.card_unshowable(proposal, explain(error))


async def _give_up(gateway: Gateway, owed: Owed) -> None:
    async with gateway.db.transaction():
        await outbox.discard(gateway.db, owed.id)
        if owed.proposal and owed.message is None:
            await _replace_card(gateway, owed, await gateway.proposal(owed.proposal))


async def _replace_card(gateway: Gateway, owed: Owed, proposal: Proposal) -> None:
    """A pending proposal is never left without a card."""
    if proposal.status is not Status.PENDING:
        return
    if owed.address or owed.place:
        await outbox.post_card(gateway.db, proposal.id, gateway.now(), silent=True)
    else:
        plain = notices.card_unshowable(proposal, "Its card could not be sent.")
        await outbox.post(gateway.db, plain, gateway.now(), about=proposal.id)
