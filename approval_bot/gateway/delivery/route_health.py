"""Whether the route works, kept in the database so that every command can tell."""

import logging
from datetime import timedelta
from enum import StrEnum

from approval_bot.core.message import Message
from approval_bot.core.proposal import Status
from approval_bot.core.route import RouteDown
from approval_bot.core.trouble import Area, Trouble
from approval_bot.disk.locks import runs_in
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views import notices
from approval_bot.store import cards, home, last_times, outbox, proposals
from approval_bot.store.last_times import Occasion

log = logging.getLogger(__name__)

GREETING_GAP = timedelta(hours=1)


class Side(StrEnum):
    SENDING = "sending"
    RECEIVING = "receiving"
    PHONE = "phone"
    """No phone is set up, so the terminal stands in."""


async def troubles(gateway: Gateway) -> dict[Side, Trouble]:
    found = {each.subject: each for each in await gateway.troubles.within(Area.ROUTE)}
    known = {side: found[side] for side in Side if side in found}
    settings = gateway.settings
    has_token = settings.telegram_token or settings.telegram_token_file
    if not (known or has_token or await home.route_name(gateway.db)):
        remedy = "Run `approval-bot setup`, then `approval-bot run`."
        cause = "No phone is connected."
        return {Side.PHONE: Trouble(Area.ROUTE, Side.PHONE, cause, remedy, gateway.now())}
    return known


def bot_is_running(gateway: Gateway) -> bool:
    return runs_in(gateway.settings.home)


async def report(gateway: Gateway, side: Side, down: RouteDown | None, lasted: float = 0) -> None:
    """Record how one side of the route is doing. It writes only when that changes."""
    if down and down.passing and side is Side.RECEIVING:
        if Side.SENDING not in await troubles(gateway):
            gateway.retry_now()  # The sending side decides when a network fault is an outage.
        return
    db, now = gateway.db, gateway.now()
    known = await gateway.troubles.of(Area.ROUTE, side)
    if down and (known is None or known.cause != down.cause):
        since = known.since if known else now - timedelta(seconds=lasted)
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
            await outbox.forget_sent(db)
            await cards.owe_all_again(db)
            await last_times.forget(db, Occasion.GREETED)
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
