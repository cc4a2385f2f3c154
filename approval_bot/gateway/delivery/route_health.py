"""Whether the route works, kept in the database so that every command can tell."""

import logging
from datetime import datetime, timedelta
from enum import StrEnum

from approval_bot.core.message import Message
from approval_bot.core.proposal import Status
from approval_bot.core.route import RouteDown
from approval_bot.core.trouble import Area, Trouble
from approval_bot.disk.locks import runs_in
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views import notices
from approval_bot.store import cards, home, last_times, outbox, proposals, setbacks
from approval_bot.store.last_times import Occasion

log = logging.getLogger(__name__)

GREETING_GAP = timedelta(hours=1)
LONGEST_HICCUP = timedelta(minutes=2)
"""How long a passing failure may last before it counts as an outage. A waking laptop needs it."""
SENDERS = ("courier", "flood release")
"""The workers without which no card goes out."""


class Side(StrEnum):
    SENDING = "sending"
    RECEIVING = "receiving"
    PHONE = "phone"
    """No phone is set up, so the terminal stands in."""


async def troubles(gateway: Gateway) -> dict[Side, Trouble]:
    found = {each.subject: each for each in await gateway.troubles.within(Area.ROUTE)}
    if Side.SENDING not in found and (held := await held_up(gateway)):
        found[Side.SENDING] = held
    known = {side: found[side] for side in Side if side in found}
    if not (known or gateway.settings.has_token or await home.route_name(gateway.db)):
        remedy = "Run `approval-bot setup`, then `approval-bot run`."
        cause = "No phone is connected."
        return {Side.PHONE: Trouble(Area.ROUTE, Side.PHONE, cause, remedy, gateway.now())}
    return known


async def held_up(gateway: Gateway) -> Trouble | None:
    """Why a message that is due has got nowhere for two minutes. Other successes do not count."""
    if setback := await setbacks.oldest(gateway.db, gateway.now(), LONGEST_HICCUP):
        return Trouble(Area.ROUTE, Side.SENDING, *setback)
    for stall in await gateway.troubles.within(Area.WORKER):
        if stall.subject in SENDERS:
            cause = f"The bot's {stall.subject} worker keeps failing. {stall.cause}"
            return Trouble(Area.ROUTE, Side.SENDING, cause, stall.remedy, stall.since)
    return None


class Verdict:
    """Turns the courier's results into the record of the sending side."""

    def __init__(self) -> None:
        self._checks_fail_since: datetime | None = None
        self._has_worked = self._has_failed = False
        self._is_proven = False

    def check_passed(self) -> None:
        self._checks_fail_since, self._is_proven = None, True

    def delivered(self) -> None:
        self._checks_fail_since, self._is_proven, self._has_worked = None, True, True

    async def check_failed(self, gateway: Gateway, down: RouteDown, began: datetime) -> None:
        since = self._checks_fail_since = self._checks_fail_since or began
        # A bot that has never got through has no good name to lose, and says so sooner.
        never_worked = self._has_failed and not self._has_worked
        self._is_proven, self._has_failed = False, True
        if not down.passing or never_worked or abs(gateway.now() - since) >= LONGEST_HICCUP:
            await report(gateway, Side.SENDING, down, since)

    async def send_failed(self, gateway: Gateway, down: RouteDown) -> None:
        if not down.passing:
            self._is_proven = False
            await report(gateway, Side.SENDING, down)

    async def record(self, gateway: Gateway) -> None:
        db = gateway.db
        if await setbacks.exist(db):
            stuck = await setbacks.oldest(db, gateway.now(), LONGEST_HICCUP)
            if stuck and self._checks_fail_since is None:
                known = await gateway.troubles.of(Area.ROUTE, Side.SENDING)
                if known is None or self._is_proven:
                    down = RouteDown(stuck.cause, stuck.remedy)
                    await report(gateway, Side.SENDING, down, stuck.since)
        # A check can pass where a send fails, so it proves the route only if nothing is owed.
        elif self._is_proven and not await outbox.is_behind(db, 0):
            self._has_worked = True
            await report(gateway, Side.SENDING, None)


def bot_is_running(gateway: Gateway) -> bool:
    return runs_in(gateway.settings.home)


async def report(
    gateway: Gateway, side: Side, down: RouteDown | None, since: datetime | None = None
) -> None:
    """Record how one side of the route is doing. It writes only when that changes."""
    if down and down.passing and side is Side.RECEIVING:
        if Side.SENDING not in await troubles(gateway):
            gateway.retry_now()  # The sending side decides when a network fault is an outage.
        return
    db, now = gateway.db, gateway.now()
    known = await gateway.troubles.of(Area.ROUTE, side)
    if down and (known is None or known.cause != down.cause):
        since = known.since if known else since or now
        log.error("The route is down. %s", down)
        async with db.transaction():
            await gateway.troubles.record(Area.ROUTE, side, down.cause, down.remedy, since)
            if side is Side.RECEIVING:
                await home.set_last_receiving_trouble(db, down.cause, down.remedy, since)
                await _once_a_day(gateway, "deaf", notices.cannot_receive(down))
    elif known and not down:
        log.info("The route works again.")
        pending = await proposals.count(db, Status.PENDING)
        message = notices.recovered(known, pending, now)
        async with db.transaction():
            await gateway.troubles.clear(Area.ROUTE, side)
            if side is Side.SENDING:
                await gateway.post(message)
            else:
                await outbox.discard_unsent(db, "deaf:")
                await _once_a_day(gateway, "hearing", message)


async def _once_a_day(gateway: Gateway, subject: str, message: Message) -> None:
    """A fault that comes and goes edits its message instead of sending more."""
    await gateway.post(message, f"{subject}:{gateway.now().date()}")


async def use_route(gateway: Gateway, name: str) -> None:
    """Cards that went to another route count for nothing on this one."""
    db = gateway.db
    async with db.transaction():
        earlier = await home.route_name(gateway.db)
        if earlier != name:
            await home.set_route_name(db, name)
        if earlier not in (None, name):
            await start_over(gateway)


async def start_over(gateway: Gateway) -> None:
    """Messages land somewhere else from now on, so every pending card is owed again."""
    db = gateway.db
    async with db.transaction():
        await outbox.forget_sent(db)
        await cards.owe_all_again(db)
        await last_times.forget(db, Occasion.GREETED)
        await last_times.forget(db, Occasion.GROUP_BROKE)
        for side in Side:
            await gateway.troubles.clear(Area.ROUTE, side)


async def greet(gateway: Gateway) -> None:
    """Owe the startup message, whose arrival proves the route, unless one went out lately."""
    db, now = gateway.db, gateway.now()
    async with db.transaction():
        last = await last_times.get(db, Occasion.GREETED)
        if last is None or abs(now - last) >= GREETING_GAP:
            await last_times.mark(db, Occasion.GREETED, now)
            await outbox.discard_unsent(db, "greeting:")
            pending = await proposals.count(db, Status.PENDING)
            await gateway.post(
                notices.started(pending, restarted=last is not None), f"greeting:{now}"
            )


async def woke(gateway: Gateway) -> None:
    """The machine slept for longer than Telegram keeps a tap."""
    if await proposals.count(gateway.db, Status.PENDING):
        await _once_a_day(gateway, "woke", notices.WOKE)
