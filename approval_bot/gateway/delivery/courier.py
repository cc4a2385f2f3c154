"""Send what the outbox owes. It sends and then records, so a crash repeats and never loses."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import partial

from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.route import Route, RouteDown, TooFast, Undeliverable
from approval_bot.core.times.schedule import DAY, within
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import attempts, route_health
from approval_bot.gateway.delivery.rounds import Rounds
from approval_bot.gateway.delivery.uploads import Uploads
from approval_bot.gateway.views import notices
from approval_bot.store import outbox, setbacks
from approval_bot.store.outbox import Owed
from approval_bot.store.setbacks import Part

log = logging.getLogger(__name__)

LONGEST_CALL, LONGEST_DRAWING = 50.0, 110.0
"""Seconds. Whatever hangs must have failed by the time that it counts as trouble."""


class Courier:
    def __init__(self, route: Route) -> None:
        self.route = route
        self.uploads = Uploads(route)
        self.rounds = Rounds()
        self._recorder = attempts.Recorder()
        self._verdict = route_health.Verdict()
        self._must_check = True
        self._has_checked = self._chat_is_closed = False
        """Both hold for one round."""
        self._sent = 0
        self._failed_at: defaultdict[int, set[int]] = defaultdict(set)
        """For each message that fails, how many others had been sent each time."""

    def hurry(self) -> None:
        """End the pause before the next try."""
        self.rounds.hurry()
        self.uploads.rounds.hurry()

    async def step(self, gateway: Gateway) -> bool:
        await self._recorder.catch_up()
        if gateway.retry.is_set():
            gateway.retry.clear()
            self._must_check = True
            self.hurry()
        if self.rounds.begin_if_due():
            self._has_checked = self._chat_is_closed = False
        if self._must_check and not self._has_checked:
            await self._check(gateway)
        delivered = False
        if await self._next(gateway):
            await self.route.ready()
            # Something more urgent may have come up while we waited our turn.
            if owed := await self._next(gateway):
                delivered = await self._attempt(gateway, owed)
        await self._verdict.record(gateway)
        if delivered or await self._next(gateway):
            return True
        self.rounds.finish()
        if self._failed_at and not await setbacks.exist(gateway.db):
            self._failed_at.clear()  # They were withdrawn or given up.
        return False

    async def flush(self, gateway: Gateway) -> None:
        """Send the messages that are owed now, and no new cards. A failure is the caller's."""
        db = gateway.db
        while owed := await outbox.next_owed(db) or await outbox.next_with_files(db):
            await self.route.ready()
            try:
                has_gone = owed.version == owed.sent_version
                await (self.uploads.upload if has_gone else self._deliver)(gateway, owed)
            except TooFast as limit:
                if not (fault := attempts.as_fault(limit)).passing:
                    raise fault from None
                await asyncio.sleep(limit.seconds)

    async def _next(self, gateway: Gateway) -> Owed | None:
        left_out = self.rounds.sitting_out(gateway.now())
        return await outbox.next_owed(gateway.db, left_out, chat_is_closed=self._chat_is_closed)

    async def _check(self, gateway: Gateway) -> None:
        """A check that fails for a passing cause keeps no message from being tried."""
        began = gateway.now()
        try:
            async with attempts.within(LONGEST_CALL):
                await self.route.check()
        except (RouteDown, TooFast) as failure:
            await self._verdict.check_failed(gateway, attempts.as_fault(failure), began)
            self.rounds.fail()
            self._has_checked = True
            self._chat_is_closed = isinstance(failure, RouteDown) and not failure.passing
        else:
            self._must_check = False
            self._verdict.check_passed()

    async def _attempt(self, gateway: Gateway, owed: Owed) -> bool:
        began = gateway.now()
        try:
            await self._deliver(gateway, owed)
        except (RouteDown, TooFast) as failure:
            await self._set_back(gateway, owed, failure, began)
            return False
        return True

    async def _set_back(
        self, gateway: Gateway, owed: Owed, failure: RouteDown | TooFast, began: datetime
    ) -> None:
        fault = attempts.as_fault(failure)
        is_new_at_home = owed.address is None and not owed.place
        closed = failure is fault and not fault.passing and is_new_at_home
        if failure is fault and not closed and self._is_hopeless(owed, began):
            log.warning("Gave up a message that has failed for a day while others went.")
            await self._recorder.write(partial(_give_up, gateway, owed))
            return
        await setbacks.record(gateway.db, owed.id, Part.TEXT, fault, began, strike=not closed)
        await self._verdict.send_failed(gateway, fault)
        self._chat_is_closed |= closed
        # One slip does not cost a message its place in the order.
        self.rounds.fail(owed.id if owed.failing_since else None)
        if isinstance(failure, TooFast) and failure.seconds > attempts.SHORT_WAIT:
            self.rounds.hold(owed.id, gateway.now(), failure.seconds)
        elif isinstance(failure, TooFast):
            await asyncio.sleep(failure.seconds)

    def _is_hopeless(self, owed: Owed, now: datetime) -> bool:
        """The fault is the message's own if others have got past it more than once."""
        self._failed_at[owed.id].add(self._sent)
        return len(self._failed_at[owed.id]) > 2 and now - (owed.failing_since or now) > DAY

    async def _deliver(self, gateway: Gateway, owed: Owed) -> None:
        proposal = await gateway.proposal(owed.proposal) if owed.proposal else None
        settled = proposal and proposal.status is not Status.PENDING
        if settled and owed.address is None and not owed.asked_for:
            await outbox.discard_unchanged(gateway.db, owed)  # It may just have been reopened.
            self._must_check |= owed.failing_since is not None
            return
        try:
            async with attempts.within(LONGEST_DRAWING):
                message = await attempts.draw(gateway, owed, proposal, new=owed.sent_version == 0)
            async with attempts.within(LONGEST_CALL):
                address = await self._send(gateway, owed, message)
        except (RouteDown, TooFast, sqlite3.Error, OSError):
            raise
        except Exception as error:
            # One message that can never be sent must not hold up all those behind it.
            is_bug = not isinstance(error, Undeliverable)
            log.warning("A message could not be delivered: %s", error, exc_info=is_bug)
            await self._recorder.write(partial(_give_up, gateway, owed))
            return
        if not owed.place:
            self._verdict.delivered()
            self._must_check &= not self._has_checked
        self._sent += owed.address is None
        self._failed_at.pop(owed.id, None)
        if message.attachments:
            self.uploads.expect(owed.id, message.attachments)
        await self._recorder.write(partial(outbox.sent, gateway.db, owed, address, message))

    async def _send(self, gateway: Gateway, owed: Owed, message: Message) -> str:
        if owed.address:
            await self.route.edit(owed.address, message)
            return owed.address
        quiet = owed.silent or within(gateway.now(), gateway.settings.quiet_hours)
        return await self.route.send(replace(message, silent=message.silent or quiet), owed.place)


async def _give_up(gateway: Gateway, owed: Owed) -> None:
    async with gateway.db.transaction():
        await outbox.discard(gateway.db, owed.id)
        if owed.card:
            await _replace_card(gateway, owed, await gateway.proposal(owed.card))


async def _replace_card(gateway: Gateway, owed: Owed, proposal: Proposal) -> None:
    """A pending proposal is never left without a card."""
    if proposal.status is not Status.PENDING:
        return
    if owed.address or owed.place:
        await outbox.post_card(gateway.db, proposal.id, gateway.now(), silent=True)
    else:
        plain = notices.card_unshowable(proposal, "Its card could not be sent.")
        await outbox.post(gateway.db, plain, gateway.now(), about=proposal.id)
