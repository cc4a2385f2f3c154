"""Asks everything that tells whether the route works."""

from unittest.mock import AsyncMock, Mock, patch

from approval_bot.disk.locks import RUN_LOCK, try_lock
from approval_bot.gateway import machine_checks, status
from approval_bot.gateway.delivery import alerts
from approval_bot.gateway.intake import checkins


async def alarms(desk):
    """Whether each says that it is in trouble. The desk needs a `heartbeat_url`."""
    gateway = desk.gateway
    with patch("httpx.AsyncClient") as client:
        ping = client.return_value.__aenter__.return_value.get = AsyncMock(return_value=Mock())
        await alerts.heartbeat(gateway)
    with try_lock(desk.home / RUN_LOCK):
        raised = await alerts.current(gateway)
        return {
            "status": bool((await status.gather(gateway)).route_troubles),
            "doctor": not all(check.ok for check in await machine_checks.checks(gateway)),
            "checkin": not (await checkins.route_state(gateway))["route_ok"],
            "alerts": any("cannot be reached" in text for text in raised.values()),
            "heartbeat": not ping.called,
        }
