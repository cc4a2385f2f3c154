"""Outside jobs report in, and learn whether the route works."""

import asyncio
from datetime import datetime, timedelta
from typing import Any

from approval_bot.agent.letters import ROUTE, ROUTE_FRESH_SECONDS, STOPPED, CheckingIn
from approval_bot.core.message import Message
from approval_bot.core.proposal import Status
from approval_bot.core.times.clock import stamp
from approval_bot.disk.inbox import Letter
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Edition
from approval_bot.gateway.runtime import jobs
from approval_bot.gateway.views import digest
from approval_bot.store import checkins, proposals
from approval_bot.store.checkins import Checkin

FRESH_FOR = timedelta(seconds=ROUTE_FRESH_SECONDS)


async def take(gateway: Gateway, letter: Letter) -> None:
    name, note, hours = CheckingIn.read(letter)
    if hours == 0:
        await checkins.remove(gateway.db, name)
        return
    await checkins.save(gateway.db, Checkin(name, gateway.now(), hours))
    jobs.write_work_log(gateway, name, note or "checked in")


async def missed(gateway: Gateway, edition: Edition) -> Message | None:
    now = gateway.now()
    late = {
        last.name: last.at
        for last in await checkins.every(gateway.db)
        # A tenth more, because a job does not finish at the same minute every time.
        if now - last.at > timedelta(hours=last.hours * 1.1)
    }
    return digest.missed_checkins(late, now) if late else None


async def route_state(gateway: Gateway) -> dict[str, Any]:
    trouble = next(iter((await route_health.troubles(gateway)).values()), None)
    state = {"route_ok": not trouble, "cause": "", "remedy": ""}
    if trouble:
        state |= {"cause": trouble.cause, "remedy": trouble.remedy}
    elif not route_health.bot_is_running(gateway):
        state = dict(STOPPED)
    pending = await proposals.count(gateway.db, Status.PENDING)
    return state | {"pending": pending, "as_of": stamp(gateway.now())}


async def publish(gateway: Gateway) -> bool:
    """Keep the route's state where a job without the token can read it."""
    state, known = await route_state(gateway), gateway.inbox.receipt(ROUTE)
    age = gateway.now() - datetime.fromisoformat(known["as_of"]) if known else FRESH_FOR
    if known is None or state | {"as_of": known["as_of"]} != known or abs(age) > FRESH_FOR / 3:
        await asyncio.to_thread(gateway.inbox.write_receipt, ROUTE, state)
    return False
