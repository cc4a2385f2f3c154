"""A new user's first digest says what works, whatever trouble stands beside it."""

from approval_bot import hosts
from approval_bot.core.message import Message
from approval_bot.features.learning.first_reading import state, views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Edition
from approval_bot.store import last_times
from approval_bot.store.last_times import Occasion
from approval_bot.store.tasks import State


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    if await last_times.get(gateway.db, Occasion.DIGEST_SENT):
        return None
    readings = await state.in_state(gateway.db, State.DONE)
    read = {name for reading in readings for name in reading.targets}
    connected = [t.host for t in await gateway.hosted_targets() if t.site or t.name in read]
    if not connected:
        return None
    return views.welcome(
        [hosts.named(name).title for name in dict.fromkeys(connected)],
        sum(reading.sessions for reading in readings),
        sum(reading.mistakes for reading in readings),
        has_phone=route_health.Side.PHONE not in await route_health.troubles(gateway),
    )
